"use strict";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const FORMS = /** @type {HTMLFormElement[]} */ (all("form"));

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  return /** @type {Control[]} */ (all("[name]", form));
}

/** @param {string | null | undefined} job @returns {HTMLFormElement} its form, or else the first */
function showForm(job) {
  const shown = FORMS.find((form) => form.dataset.job === job) ?? FORMS[0];
  for (const form of FORMS) form.hidden = form !== shown;
  for (const tab of all("#jobs button")) tab.ariaPressed = String(tab.dataset.job === shown.dataset.job);
  return shown;
}

/** Shows the fields of the kind of claim that is chosen. Hidden ones are disabled, so that they are not sent. */
function showKind() {
  const { value: kind } = /** @type {HTMLSelectElement} */ (one("[name=kind]"));
  for (const part of all("[data-kinds]")) {
    part.hidden = !part.dataset.kinds?.split(" ").includes(kind);
    for (const control of all("[name]", part)) Object.assign(control, { disabled: part.hidden });
  }
}

/** What is not blank in a form. @param {HTMLFormElement} form */
function contentsOf(form) {
  /** @type {Record<string, string>} */
  const fields = {};
  /** @type {{field: string, file: File}[]} */
  const files = [];
  for (const [field, value] of new FormData(form)) {
    if (typeof value !== "string") value.name && files.push({ field, file: value });
    else if (value.trim()) fields[field] = field === "text" ? value : value.trim();
  }
  return { fields, files };
}

/**
 * Fills a form from an address. Its values only ever become the values of fields.
 * @param {URLSearchParams} state @returns {HTMLFormElement}
 */
function fillForm(state) {
  const form = showForm(state.get("job"));
  form.reset();
  for (const control of controlsOf(form)) {
    const value = state.get(control.name);
    if (value === null || control.type === "file") continue;
    if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = true;
    else control.value = value;
    control.closest("details")?.setAttribute("open", "");
  }
  showKind();
  return form;
}

for (const tab of all("#jobs button")) tab.onclick = () => showForm(tab.dataset.job);
one("[name=kind]").onchange = showKind;

// A file that is dropped anywhere is taken, or the browser would leave the page to show it.
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const files = event.dataTransfer?.files;
  if (!files?.length || !(event.target instanceof Element)) return;
  event.preventDefault();
  const aimedAt = event.target.closest(".drop")?.querySelector("input");
  if (!aimedAt && !one("form[data-job=report]").hidden) return;
  const input = aimedAt ?? /** @type {HTMLInputElement} */ (one("form[data-job=file] [type=file]"));
  input.files = files;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  if (input.form?.dataset.job === "file") showForm("file").requestSubmit();
});
