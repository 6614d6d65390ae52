"use strict";

/** @typedef {"inputs" | "report" | "key"} Role */
/** @typedef {{file: File, role: Role, isForNext?: boolean}} Held */
/** @typedef {{text: string, remove(): void}} Item */

const ROLE_NAMES = { inputs: "File", report: "Report", key: "Key" };
const SNIFFED_BYTES = 1 << 16;

/** All that a form will have checked, listed above its button: its files, and each setting that might be overlooked. */
class Items {
  /** @type {Held[]} */ files = [];

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    form.addEventListener("input", (event) => {
      if (event.target instanceof HTMLElement && event.target.matches("[name]")) this.noteEdit(/** @type {Control} */ (event.target));
      this.show();
    });
    form.addEventListener("reset", () => this.empty());
  }

  empty() {
    this.files = [];
  }

  /** @param {Control} _control */
  noteEdit(_control) {}

  /** @param {Answer} [_answer] which is absent when the check starts */
  noteCheck(_answer) {}

  /** @param {Held[]} arrivals */
  take(arrivals) {
    const isReplaced = (/** @type {Held} */ { file }) => arrivals.some((arrival) => arrival.file.name === file.name);
    this.files = this.files.filter((held) => !isReplaced(held)).concat(arrivals);
  }

  /** @returns {Item[]} */
  list() {
    /** @type {Item[]} */
    const files = this.files.map((held) => ({
      text: `${ROLE_NAMES[held.role]}: ${held.file.name}`,
      remove: () => (this.files = this.files.filter((other) => other !== held)),
    }));
    const listed = controlsOf(this.form).filter((control) => isFilled(control) && control.closest("details, [data-job=file]"));
    return files.concat(listed.map((control) => ({ text: describe(control), remove: () => (fill(control, ""), this.noteEdit(control)) })));
  }

  show() {
    const items = this.list();
    for (const section of all(".items", this.form)) {
      section.hidden = items.length === 0;
      section.lastElementChild?.replaceChildren(...items.map(({ text, remove }) => {
        const button = actionButton("Remove", () => {
          remove();
          this.form.dispatchEvent(new Event("input"));
          all("[type=submit]", this.form)[0].focus();
        });
        button.ariaLabel = `Remove ${text}`;
        return element("li", "", element("span", "", text), button);
      }));
    }
  }
}

/** Once some input has been checked, another takes its place. The settings were for the old one, so they go too, unless one was changed since. */
class FileItems extends Items {
  /** @type {{names: Set<string>, hasText: boolean, isResettled: boolean} | undefined} */ checked;

  empty() {
    super.empty();
    this.checked = undefined;
  }

  noteCheck(/** @type {Answer | undefined} */ answer) {
    const [names, hasText] = [new Set(this.files.map(({ file }) => file.name)), "text" in fieldsOf(this.form)];
    if (!answer && (names.size > 0 || hasText)) this.checked = { names, hasText, isResettled: false };
  }

  noteEdit(/** @type {Control} */ control) {
    if (!this.checked) return;
    if (control.name !== "text") this.checked.isResettled = true;
    else if (!isFilled(control)) this.checked.hasText = false;
    else if (!this.checked.hasText) this.startAfresh(control);
  }

  take(/** @type {Held[]} */ arrivals) {
    if (this.checked && !arrivals.every(({ file }) => this.checked?.names.has(file.name))) this.startAfresh();
    super.take(arrivals);
  }

  /** @param {Control} [kept] */
  startAfresh(kept) {
    for (const control of controlsOf(this.form)) if (control !== kept && (control.name === "text" || !this.checked?.isResettled)) fill(control, "");
    this.empty();
  }
}

/** A report's files gather in any order. Another report starts afresh, but for the key and for inputs that came after the last was found genuine. */
class ReportItems extends Items {
  isGenuine = false;
  /** @type {string[]} */ wanted = [];

  noteCheck(/** @type {Answer | undefined} */ answer) {
    this.isGenuine ||= answer?.isGenuine === true;
    this.wanted = answer?.wanted ?? [];
  }

  take(/** @type {Held[]} */ arrivals) {
    const brings = (/** @type {Role} */ role) => arrivals.some((arrival) => arrival.role === role);
    if (brings("key")) this.files = this.files.filter(({ role }) => role !== "key");
    if (brings("report")) {
      const isStale = this.isGenuine || this.files.some(({ role }) => role === "report");
      this.files = this.files.filter(({ role, isForNext }) => role === "key" || role === "inputs" && (!isStale || isForNext && !brings("inputs")));
      this.files = this.files.map(({ file, role }) => ({ file, role }));
      [this.isGenuine, this.wanted] = [false, []];
    }
    const isHeld = (/** @type {File} */ { name }) => this.files.some(({ file, isForNext }) => file.name === name && !isForNext);
    const marked = arrivals.map((arrival) => ({ ...arrival, isForNext: this.isGenuine && !isHeld(arrival.file) }));
    const isWanted = (/** @type {Held} */ { file }) => this.wanted.includes(file.name); // even beside another of its name
    super.take(marked.filter((arrival) => !isWanted(arrival)));
    this.files.push(...marked.filter(isWanted));
  }
}

const ITEMS = { solve: new Items(SOLVE_FORM), claim: new Items(CLAIM_FORM), file: new FileItems(FILE_FORM), report: new ReportItems(REPORT_FORM) };

/** @param {HTMLFormElement} form */
function itemsOf(form) {
  return ITEMS[/** @type {keyof ITEMS} */ (form.dataset.job)];
}

/** @param {Control} control */
function describe(control) {
  if (isCheckbox(control)) return labelOf(control);
  if (control instanceof HTMLSelectElement) return `${labelOf(control)}: ${control.selectedOptions[0].text}`;
  const lines = control.value.trim().split("\n");
  if (control.name === "text") return `Pasted text: ${lines.length.toLocaleString("en")} line${lines.length > 1 ? "s" : ""}`;
  return `${labelOf(control)}: ${lines.join(", ").replace(/(?<=^.{80}).+/s, "…")}`;
}

/** Tells a report and a key by their text, whatever their names. The checker still judges each. @param {File} file @returns {Promise<Held>} */
async function recognise(file) {
  const ends = [file.slice(0, SNIFFED_BYTES), file.slice(-SNIFFED_BYTES)];
  const text = (await Promise.all(ends.map((end) => end.text().catch(() => "")))).join("\n").replace(/[\0\ufffd]/g, ""); // PowerShell writes UTF-16
  if (/^\s*\{/.test(text) && /"(payloadType|dsseEnvelope)"\s*:/.test(text)) return { file, role: "report" };
  return { file, role: /^(-----BEGIN [A-Z0-9 ]*KEY-----|(\S+ )?(ssh|ecdsa|sk)-\S+ AAAA)/m.test(text) ? "key" : "inputs" };
}

/** Lists files in the form that they belong to, and shows it. @param {File[]} files */
async function takeFiles(files) {
  const arrivals = await Promise.all(files.map(recognise));
  const form = showForm(REPORT_FORM.hidden && arrivals.every(({ role }) => role === "inputs") ? "file" : "report");
  itemsOf(form).take(arrivals);
  form.dispatchEvent(new Event("input"));
  return form;
}

/** A browser will not read a file that has changed since it was chosen. @param {Held} held */
async function contentOf({ file }) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`The file ${file.name} has changed or moved since it was chosen, so choose it again. If it is a folder, choose the files in it.`);
  }
}
