"use strict";

const MAX_LINK = 30_000; // characters; mail programs and some browsers cut longer ones
const { worker: WORKER = "", maxBytes: MAX_BYTES } = one("main").dataset;

/** @type {Program | undefined} */ let program;
/** @type {Row[]} */ let answeredRows = [];
let answered = ""; // the job that is shown, as an address gives it
let busy = false;

const answerTable = new Results(async (index) => JSON.parse((await ask({ kind: "detail", position: answeredRows[index].position })).json ?? ""));

function startProgram() {
  if (!program || program.ended) program = new Program(WORKER, showProgress);
  return program;
}

/** @param {Call} call */
async function ask(call) {
  return startProgram().ask(call);
}

/** @param {Progress} progress */
function showProgress({ text, fraction }) {
  one("#progress-text").textContent = text || "Working…";
  if (fraction === undefined) one("progress").removeAttribute("value");
  else one("progress").setAttribute("value", String(fraction));
}

/** Runs long work, with its progress and a way to cancel. New work ends the old. @param {() => Promise<void>} work */
async function withProgress(work) {
  if (busy) program?.end("Replaced.");
  const focused = document.activeElement;
  let mine = program;
  busy = true;
  one("#problem").textContent = "";
  one("#working").hidden = false;
  try {
    mine = startProgram();
    showProgress({ text: mine.loaded ? "" : "Loading the checker…" });
    await work();
  } catch (error) {
    if (mine === program) one("#problem").textContent = error instanceof Error ? error.message : String(error);
  }
  if (mine !== program) return;
  if (mine?.ended) forgetAnswer(); // its details went with it
  if (document.activeElement === one("#cancel") && focused instanceof HTMLElement) focused.focus();
  one("#working").hidden = true;
  busy = false;
}

function forgetAnswer() {
  one("#answer").hidden = true;
  answered = "";
}

/** @param {HTMLFormElement} form @param {boolean} isFromAddress */
function doJob(form, isFromAddress) {
  const { fields, files } = contentsOf(form);
  const job = form.dataset.job ?? "";
  const state = String(new URLSearchParams({ job, ...fields }));
  const hasLink = files.length === 0 && job !== "report" && state.length <= MAX_LINK;
  clearTimeout(answerTable.timer);
  if (!isFromAddress && state !== answered) history.pushState(null, "", `#${hasLink ? state : new URLSearchParams({ job })}`);
  forgetAnswer();
  one("#stale").hidden = true;
  return withProgress(async () => {
    const mine = startProgram();
    one("#working").scrollIntoView({ block: "nearest" });
    if (files.reduce((bytes, { file }) => bytes + file.size, fields.text?.length ?? 0) > Number(MAX_BYTES)) {
      throw new Error(`Undecided: this page takes at most ${Number(MAX_BYTES) >> 20} MiB of files. The command mexcheck takes any size.`);
    }
    const contents = await Promise.all(files.map(async ({ file }) => new Uint8Array(await file.arrayBuffer())));
    const request = JSON.stringify({ job, fields, files: files.map(({ field, file }) => ({ field, name: file.name })) });
    const { json = "" } = await mine.ask({ kind: "job", request, contents });
    answered = jobInAddress();
    showAnswer(JSON.parse(json), job, hasLink);
  });
}

/** @param {Answer} answer @param {string} job @param {boolean} hasLink */
function showAnswer({ summary, rows, downloads }, job, hasLink) {
  /** @param {Count} count @param {number} i */
  const countLink = ({ label, count, filter }, i) =>
    [i > 0 && ", ", Object.assign(element("a", "", `${label} (${count})`), { href: addressWith({ ...TABLE_KEYS, q: [filter] }) })];
  const isOpen = rows.length > 0 && rows.every(({ status }) => status === "undecided");
  one("#summary").className = summary.passes ? "pass" : isOpen ? "open" : "fail";
  one("#headline").textContent = summary.headline;
  one("#about").replaceChildren(
    element("p", "totals", summary.totals),
    ...summary.census.map(({ name, counts }) => element("p", "census", `${name}: `, ...counts.flatMap(countLink), ".")),
    element("ul", "", ...summary.notes.map((note) => element("li", "", note))));
  one("#unsigned").hidden = job === "report";
  one("#takeaway").replaceChildren(...downloads.map(({ label, name }) => {
    const button = actionButton(label, () => busy || withProgress(async () => {
      const { bytes = "", note = "" } = await ask({ kind: "file", name });
      download(name, bytes);
      one("#download-note").textContent = note;
    }));
    button.dataset.file = name;
    return button;
  }), ...(hasLink ? [copyButton("Copy a link to this", () => location.href)] : []));
  one("#download-note").textContent = "";
  one("#results").classList.toggle("unlinked", !hasLink);
  one("#results").hidden = rows.length === 0;
  one("#results").classList.toggle("unplaced", job === "solve" || job === "claim");
  one("#answer").hidden = false;
  one("#working").hidden = true;
  one("#headline").focus({ preventScroll: true });
  answeredRows = rows;
  one("#answer").scrollIntoView();
  answerTable.load(rows);
}

/** The address without the table's part of it. */
function jobInAddress() {
  return new URL(addressWith(TABLE_KEYS)).hash.slice(1);
}

function followAddress() {
  if (answered && answered === jobInAddress()) return answerTable.restore();
  const state = new URLSearchParams(jobInAddress());
  const form = fillForm(state);
  forgetAnswer();
  if ([...state.keys()].some((name) => name !== "job") && form.reportValidity()) doJob(form, true);
  else if (busy) program?.end("");
}

for (const form of FORMS) {
  form.onsubmit = (event) => {
    event.preventDefault();
    doJob(form, false);
  };
  form.oninput = () => (one("#stale").hidden = false);
}
for (const tab of all("#jobs button")) tab.addEventListener("click", () => (one("#stale").hidden = false));
for (const example of all(".examples a")) {
  example.onclick = () => {
    answered = "";
    if (example.getAttribute("href") === location.hash) followAddress(); // no event says that it was followed again
  };
}
one("#cancel").onclick = () => program?.end("Cancelled. Nothing was decided.");
addEventListener("hashchange", followAddress);
if (location.protocol === "file:") one("#problem").textContent = "A browser starts the checker only from a web server, not from a folder.";
else startProgram();
followAddress();
