"use strict";

/** @param {string} selector @returns {HTMLElement} */
function one(selector) {
  const node = document.querySelector(selector);
  if (!(node instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return node;
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
function all(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((node) => node instanceof HTMLElement);
}

/**
 * Strings are appended as text, so nothing from the inputs is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {...(Node | string | false | undefined)} children
 */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children) if (child) node.append(child);
  return node;
}

/** @param {string} label @param {() => unknown} action */
function actionButton(label, action) {
  return Object.assign(element("button", "", label), { type: "button", onclick: action });
}

/** Where the browser refuses, as on a site without HTTPS, the text is offered in a box. @param {string} label @param {() => string} text */
function copyButton(label, text) {
  const box = Object.assign(element("input", "to-copy"), { readOnly: true, ariaLabel: "The text to copy" });
  const button = actionButton(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Copy it from this box";
      button.after(Object.assign(box, { value: text() }));
      box.focus();
      box.select();
    }
    setTimeout(() => (button.textContent = label), 2500);
  });
  button.ariaLive = "polite";
  return button;
}

/** @param {string} name @param {BlobPart} content */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The page's state is after the # of its address, which no server sees. */
function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/** The address with some keys changed. @param {Record<string, string[]>} changes */
function addressWith(changes) {
  const state = readAddress();
  for (const [name, values] of Object.entries(changes)) {
    state.delete(name);
    for (const value of values) if (value) state.append(name, value);
  }
  return Object.assign(new URL(location.href), { hash: String(state) }).href;
}
