"use strict";

const MAX_LINK = 30_000; // characters; mail programs and some browsers cut longer ones
const MAX_NAMED = 12; // of the items that an answer is about

/** @type {Program | undefined} */ let program;
/** @type {Row[]} */ let answeredRows = [];
let answered = ""; // the job that is shown, as an address gives it
let busy = false;

const answerTable = new Results(async (index) => JSON.parse((await ask({ kind: "detail", position: answeredRows[index].position })).json ?? ""));

function startProgram() {
  if (!program || program.ended) program = new Program("checker", one("#working"));
  return program;
}

/** Asks about the results, which only the program that found them has. @param {Call} call */
async function ask(call) {
  return (program ?? startProgram()).ask(call);
}

/** A word that starts it gets a capital, but not a name, such as e or a file's. @param {string} message */
function complain(message) {
  one("#problem").textContent = message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}

/** Runs a job, with its progress and a way to cancel. A new job ends the old. @param {(program: Program) => Promise<void>} work */
async function withProgress(work) {
  if (busy) program?.end("Replaced.");
  const focused = document.activeElement;
  let mine = program;
  busy = true;
  one("#working").hidden = false;
  try {
    mine = startProgram();
    showProgress(one("#working"), { text: mine.loaded ? "" : "Loading the checker…" });
    one("#status").scrollIntoView({ block: "nearest" });
    await work(mine);
  } catch (error) {
    if (mine === program) complain(messageOf(error));
  }
  if (mine !== program) return;
  if (document.activeElement === one("#cancel") && focused instanceof HTMLElement) focused.focus();
  one("#working").hidden = true;
  if (one("#problem").textContent) one("#status").scrollIntoView({ block: "nearest" });
  busy = false;
}

/** Clears all that came of the last job, and puts the messages of the next below its button. @param {HTMLFormElement} form */
function forgetAnswer(form) {
  clearTimeout(answerTable.timer);
  exporter?.end("");
  answered = "";
  one("#answer").hidden = one("#stale").hidden = true;
  one("#outcome").dataset.job = form.dataset.job;
  complain("");
  for (const control of all("[aria-invalid]")) control.ariaInvalid = null;
  if (!form.contains(one("#status"))) all(".go", form)[0].after(one("#status"));
  showForm(form.dataset.job);
}

/** @param {HTMLFormElement} form @param {boolean} isFromAddress */
function doJob(form, isFromAddress) {
  const [job, fields, items] = [form.dataset.job ?? "", fieldsOf(form), itemsOf(form)];
  const [files, about] = [[...items.files], items.list().map(({ text }) => text)];
  const state = String(new URLSearchParams({ job, ...fields }));
  const hasLink = files.length === 0 && job !== "report" && state.length <= MAX_LINK;
  if (!isFromAddress) { // an address must keep nothing of an earlier job, or of its table
    const address = hasLink ? state : `job=${job}`;
    history[address === jobInAddress() ? "replaceState" : "pushState"](null, "", `#${address}`);
  }
  forgetAnswer(form);
  items.noteCheck(undefined);
  return withProgress(async (mine) => {
    if (files.reduce((bytes, { file }) => bytes + file.size, fields.text?.length ?? 0) > Number(MAX_BYTES)) {
      throw new Error(`Undecided: this page takes at most ${Number(MAX_BYTES) >> 20} MiB of files. The command mexcheck takes any size.`);
    }
    const contents = await Promise.all(files.map(contentOf));
    const request = JSON.stringify({ job, fields, files: files.map(({ role, file }) => ({ field: role, name: file.name })) });
    /** @type {Answer} */
    const answer = JSON.parse((await mine.ask({ kind: "job", request, contents })).json ?? "");
    items.noteCheck(answer);
    unfoldFor(form, [answer.fault?.text, ...answer.summary.notes, answer.rows[0]?.finding].join());
    if (answer.fault) return showFault(form, answer.fault);
    answered = jobInAddress();
    showAnswer(answer, job, hasLink, about);
  });
}

/** @param {HTMLFormElement} form @param {NonNullable<Answer["fault"]>} fault */
function showFault(form, { control: name, text }) {
  const control = controlsOf(form).find((control) => control.name === name);
  const subject = name && `“${control ? labelOf(control) : name}”${/^(is|must) /.test(text) ? " " : ": "}`;
  complain(subject + text);
  if (!control) return;
  control.ariaInvalid = "true";
  control.closest("details")?.setAttribute("open", "");
}

/** @param {Answer} answer @param {string} job @param {boolean} hasLink @param {string[]} about what was checked */
function showAnswer({ summary, rows, downloads, wanted }, job, hasLink, about) {
  /** @param {Count} count @param {number} i */
  const countLink = ({ label, count, filter }, i) =>
    [i > 0 && ", ", Object.assign(element("a", "", `${label} (${count})`), { href: addressWith({ ...TABLE_KEYS, q: [filter] }) })];
  const isOpen = wanted.length > 0 || rows.length > 0 && rows.every(({ status }) => status === "undecided");
  const hasFiles = job === "file" || job === "report";
  one("#summary").className = summary.passes ? "pass" : isOpen ? "open" : "fail";
  one("#headline").textContent = summary.headline;
  if (about.length > MAX_NAMED) about.splice(MAX_NAMED / 2, about.length - MAX_NAMED, `${about.length - MAX_NAMED} more`);
  one("#checked").textContent = hasFiles ? about.join(" · ") : "";
  one("#about").replaceChildren(
    element("p", "totals", summary.totals),
    ...summary.census.map(({ name, counts }) => element("p", "census", `${name}: `, ...counts.flatMap(countLink), ".")),
    element("ul", "", ...summary.notes.map((note) => element("li", "", note))));
  one("#unsigned").hidden = job === "report";
  one("#takeaway").replaceChildren(
    ...downloadButtons(downloads, (name) => ask({ kind: "file", name })),
    ...(hasLink ? [copyButton("Copy a link to this", () => location.href)] : []));
  one("#download-note").textContent = "";
  one("#results").classList.toggle("unlinked", !hasLink);
  one("#results").hidden = rows.length === 0;
  one("#results").classList.toggle("unplaced", !hasFiles || !rows.some(({ origin, id }) => origin || id));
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

/** An address that names only a job leaves its form as it is, so that going back finds the files still there. */
function followAddress() {
  const state = new URLSearchParams(jobInAddress());
  const form = showForm(state.get("job"));
  if (answered && answered === jobInAddress()) return answerTable.restore();
  const isFull = [...state.keys()].some((name) => name !== "job");
  if (isFull) fillForm(form, state);
  itemsOf(form).show();
  forgetAnswer(form);
  if (isFull && form.reportValidity()) doJob(form, true);
  else if (busy) program?.end("");
}

for (const form of FORMS) {
  form.onsubmit = (event) => {
    event.preventDefault();
    doJob(form, false);
  };
  form.oninput = () => form.contains(one("#status")) && (one("#stale").hidden = false);
}
for (const example of all(".examples a")) {
  example.onclick = () => {
    answered = "";
    if (example.getAttribute("href") === location.hash) followAddress(); // no event says that it was followed again
  };
}

let arriving = Promise.resolve(); // files are taken in the order in which they came
for (const chooser of /** @type {HTMLInputElement[]} */ (all("[type=file]"))) {
  chooser.onchange = () => {
    const files = [...chooser.files ?? []];
    chooser.value = ""; // or choosing the same file again would be no change
    if (files.length > 0) arriving = arriving.then(async () => void await takeFiles(files));
  };
}
// A file that is dropped anywhere is taken, or the browser would leave the page to show it.
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...event.dataTransfer?.files ?? []];
  if (files.length === 0) return;
  event.preventDefault();
  forgetAnswer(FORMS.find((form) => !form.hidden) ?? FILE_FORM);
  arriving = arriving.then(async () => (await takeFiles(files)).requestSubmit());
});

one("#cancel").onclick = () => program?.end("Cancelled. Nothing was decided.");
addEventListener("hashchange", followAddress);
followAddress();
if (location.protocol === "file:") complain("A browser starts the checker only from a web server, not from a folder.");
else startProgram();
