"use strict";

/** @type {Record<Notation | "prose", RegExp>} Each matches a power. The group that takes part is what is raised. */
const POWERS = {
  genus: /(?<=\d)\^((?:\d|\(\d+\))+)/g,
  word: /\^\s*(?:\{([^}]*)\}|(inf|\d+|[\p{L}∞]))/gu,
  quotient: /(?<=[a-z])(\d+)/g,
  prose: /(?<=\b2)\^(\d+|[a-z]\b)/g,
};

/** Puts commas into five digits or more, as view.Grouped does. @param {string} digits */
function grouped(digits) {
  return /\d{5}/.test(digits) ? BigInt(digits).toLocaleString("en") : digits;
}

/**
 * Groups the e, p and s of our own text, and raises its powers. A power's marks are kept unseen, so that a copy reads as it did.
 * @param {string} text @param {Notation} [notation] @returns {(Node | string)[]}
 */
function typeset(text, notation) {
  text = text.replace(/(?<=\b[eps] = )\d+(?=[.,;:]|$| [a-z]{2})/g, grouped).replace("every n > ", "every n\u00a0>\u00a0");
  const parts = [];
  let end = 0;
  for (const { 0: power, 1: first, 2: raised = first, index } of text.matchAll(POWERS[notation ?? "prose"])) {
    const at = power.lastIndexOf(raised);
    parts.push(text.slice(end, index), element("sup", "", element("span", "unseen", power.slice(0, at)), raised, element("span", "unseen", power.slice(at + raised.length))));
    end = index + power.length;
  }
  return [...parts, text.slice(end)];
}
