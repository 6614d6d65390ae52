"use strict";

const STATUSES = ["refuted", "rejected", "invalid", "undecided", "unclaimed", "proved"];

/** @type {Record<string, (a: bigint, b: bigint) => boolean>} */
const COMPARISONS = { "=": (a, b) => a === b, "<": (a, b) => a < b, ">": (a, b) => a > b, "<=": (a, b) => a <= b, ">=": (a, b) => a >= b };

/** @type {Record<string, (row: Row) => string | undefined>} */
const NUMBERS = {
  e: (row) => row.e,
  p: (row) => row.p,
  s: (row) => row.s,
  preperiod: (row) => row.least?.preperiod,
  period: (row) => row.least?.period,
  saltus: (row) => row.least?.saltus,
};

/** @param {Row} row @param {number} index @returns {Entry} */
function entryOf(row, index) {
  return { row, index, text: folded([row.subject, row.spellings, row.claim, row.finding, row.origin, row.id, row.source].join("\n")) };
}

/** Few type the accent of misère. @param {string} text */
function folded(text) {
  return text.toLowerCase().replaceAll("è", "e");
}

/** A code as results spell it: .3F0 is 0.3f. Any other word is unchanged. @param {string} word */
function spelling(word) {
  const [, whole, digits] = /^([048c]?)[.·]([0-9a-f]*)$/.exec(word) ?? [];
  return whole || digits ? `${whole || 0}.${digits.replace(/0+$/, "") || 0}` : word;
}

/** @param {string} typed @returns {Query} */
function parseQuery(typed) {
  /** @type {((entry: Entry) => boolean)[]} */
  const tests = [];
  /** @type {string[]} */
  const readings = [];
  let rest = folded(typed).replaceAll("≤", "<=").replaceAll("≥", ">=");
  /** @param {RegExp} phrase @param {(...groups: string[]) => (row: Row) => boolean} meaning */
  const take = (phrase, meaning) => {
    rest = rest.replace(phrase, (_, ...groups) => {
      const test = meaning(...groups);
      tests.push(({ row }) => test(row));
      return " ";
    });
  };

  take(/(?<![^\s,])([eps](?=\s*[<>=])|preperiod|period|saltus)\s*([<>]=?|=|:)?\s*(-?\d+(?:,\d{3}(?!\d))*)(?![\w.])/g, (name, sign, digits) => {
    if (!COMPARISONS[sign]) sign = "=";
    const [compare, numberOf, bound] = [COMPARISONS[sign], NUMBERS[name], BigInt(digits.replaceAll(",", ""))];
    readings.push(`${name.length === 1 ? "stated" : "proved least"} ${name} ${sign} ${bound}`);
    return (row) => {
      const number = numberOf(row);
      return number !== undefined && compare(BigInt(number), bound);
    };
  });
  take(/\b(formula:\w+)/g, (kind) => (row) => row.formula === kind);
  take(/\bpurely periodic\b/g, () => (row) => row.least?.kind === "periodic" && row.least.preperiod === "0");
  take(/\b(arithmetic|sapp|periodic)(?:[ -]periodic| regular)?\b/g, (kind) => (row) => row.least?.kind.startsWith(kind) === true);
  take(/\b(?:no|without(?: a)?) pass\b/g, () => (row) => row.pass === false);
  take(/\bwith(?: a)? pass\b/g, () => (row) => row.pass === true);

  // A set stays one word, and a comma after a lone 0 or 4 is a decimal point.
  rest = rest.replace(/[({][^)}]*/g, (set) => set.replace(/\s/g, "")).replace(/(?<!\S)([04]),(?=[0-9a-f]+(?!\S))/g, "$1.");
  const words = rest.match(/(?:[({][^)}]*|[^\s,])+/g) ?? [];
  for (const word of words) {
    const game = spelling(word);
    if (STATUSES.includes(word)) tests.push(({ row }) => row.status === word);
    else tests.push(({ row, text }) => text.includes(word) || row.spellings?.includes(game) === true);
  }
  const games = words.map(spelling);
  return {
    readings,
    matches: (entry) => tests.every((test) => test(entry)),
    isExact: ({ row }) => games.some((game) => row.spellings?.includes(game)),
  };
}
