"use strict";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const FORMS = /** @type {HTMLFormElement[]} */ (all("form"));
const [SOLVE_FORM, CLAIM_FORM, FILE_FORM, REPORT_FORM] = FORMS;

/** Those that are hidden are disabled, and so are neither sent nor listed here. @param {ParentNode} within */
function controlsOf(within) {
  return /** @type {Control[]} */ (all("[name]:enabled", within));
}

/** @param {Control} control @returns {control is HTMLInputElement & {type: "checkbox"}} */
function isCheckbox(control) {
  return control.type === "checkbox";
}

/** @param {Control} control */
function isFilled(control) {
  return isCheckbox(control) ? control.checked : control.value.trim() !== "";
}

/** @param {Control} control @param {string} value any text ticks a box */
function fill(control, value) {
  if (isCheckbox(control)) control.checked = value !== "";
  else control.value = value;
}

/** A control's name for the visitor, without its small print. @param {Control} control */
function labelOf(control) {
  return [...control.closest("label")?.childNodes ?? []].find((node) => node instanceof Text && node.data.trim())?.textContent?.trim() ?? control.name;
}

/** Shows a job's form, or else the first. An answer is shown only below the form that it came from. @param {string | null | undefined} job */
function showForm(job) {
  const shown = FORMS.find((form) => form.dataset.job === job) ?? FORMS[0];
  for (const form of FORMS) form.hidden = form !== shown;
  for (const tab of all("#jobs button")) tab.ariaPressed = String(tab.dataset.job === shown.dataset.job);
  one("#outcome").hidden = one("#outcome").dataset.job !== shown.dataset.job;
  return shown;
}

/** @param {HTMLElement} part @param {boolean} isShown */
function showPart(part, isShown) {
  part.hidden = !isShown;
  for (const control of all("[name]", part)) Object.assign(control, { disabled: !isShown });
}

/** Shows the fields that go with the kind of claim, and with the rules, that are chosen. */
function showFields() {
  const [claim, solve] = [new FormData(CLAIM_FORM), new FormData(SOLVE_FORM)];
  for (const part of all("[data-kinds]")) showPart(part, part.dataset.kinds?.split(" ").includes(String(claim.get("kind"))) === true);
  showPart(one("#partial"), solve.get("pass") === "misere" && !solve.get("measure"));
}

/** What is not blank in a form. @param {HTMLFormElement} form @returns {Record<string, string>} */
function fieldsOf(form) {
  return Object.fromEntries(controlsOf(form).filter(isFilled).map(({ name, value }) => [name, name === "text" ? value : value.trim()]));
}

/** Fills a form from an address. Its values only ever become the values of fields. @param {HTMLFormElement} form @param {URLSearchParams} state */
function fillForm(form, state) {
  form.reset();
  for (const name of ["kind", "pass", "measure"]) { // each of which may show other fields
    showFields();
    for (const control of controlsOf(form)) if (control.name === name && state.has(name)) fill(control, state.get(name) ?? "");
  }
  showFields();
  for (const control of controlsOf(form)) if (state.has(control.name)) fill(control, state.get(control.name) ?? "");
  for (const folded of all("details", form)) folded.toggleAttribute("open", controlsOf(folded).some(isFilled));
}

/** Brings into sight any control that a message names. @param {HTMLFormElement} form @param {string} message */
function unfoldFor(form, message) {
  for (const control of controlsOf(form)) if (message.includes(`“${labelOf(control)}”`)) control.closest("details")?.setAttribute("open", "");
}

for (const tab of all("#jobs button")) tab.onclick = () => showForm(tab.dataset.job);
for (const form of [SOLVE_FORM, CLAIM_FORM]) form.addEventListener("input", showFields);
showFields();
