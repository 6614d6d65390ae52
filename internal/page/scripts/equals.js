"use strict";

const EQUALS_NAMED = 2; // in a row that is closed

/** The rows of each class of equal games, with the named ones first. @param {Row[]} rows */
function classesOf(rows) {
  /** @type {Map<string, Row[]>} */
  const classes = new Map();
  for (const row of rows.filter(({ equals }) => equals).sort((a, b) => Number(!a.names) - Number(!b.names))) {
    const game = row.equals?.game ?? "";
    classes.set(game, [...(classes.get(game) ?? []), row]);
  }
  return classes;
}

/** @param {Row} row @param {Row[]} equals its class */
function equalsNote(row, equals) {
  const others = equals.filter((other) => other !== row);
  const named = others.slice(0, EQUALS_NAMED).map(({ subject }) => subject);
  if (others.length > EQUALS_NAMED) named.push(`and ${others.length - EQUALS_NAMED} more`);
  const isShifted = others.some((other) => other.equals?.shift !== row.equals?.shift);
  return others.length > 0 && element("p", "equals aside", `Equals${isShifted ? ", up to a shift" : ""}: ${named.join("; ")}`);
}

/** @param {Row[]} equals a class @param {(row: Row) => string} linkTo */
function equalsSection(equals, linkTo) {
  const shifts = [...new Set(equals.map((row) => row.equals?.shift ?? 0))].sort((a, b) => a - b);
  /** @param {number} shift */
  const links = (shift) => equals.filter((row) => row.equals?.shift === shift)
    .flatMap((row, i) => [i > 0 && "; ", Object.assign(element("a", "", row.subject), { href: linkTo(row) })]);
  return equals.length > 1 && element("section", "class",
    element("h3", "", "Equal games"),
    element("p", "", "For each n ≥ 0, all these nim-values are proved to be the same."),
    element("dl", "", ...shifts.flatMap((shift) => [element("dt", "", shift ? `G(n + ${shift}) in` : "G(n) in"), element("dd", "", ...links(shift))])));
}
