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
  const text = folded([row.subject, row.record, row.claim, row.finding, row.origin, row.id, row.source].join("\n"));
  const ungrouped = text.match(/\d+(?:,\d{3})+/g)?.join(" ").replaceAll(",", "");
  return { row, index, text: `${text}\n${ungrouped ?? ""}`, keys: row.games?.flatMap((game) => keyOf(game) ?? []) ?? [] };
}

/** Few type the accent of misère. @param {string} text */
function folded(text) {
  return text.toLowerCase().replaceAll("è", "e").replaceAll("’", "'");
}

/**
 * A term that names games. Their rows come first, then their families' and any that hold the text.
 * @param {string} typed @param {string[]} games their keys @returns {Omit<Term, "typed">}
 */
function gamesTerm(typed, games) {
  const [phrase, own, families] = [folded(typed), new Set(games), new Set(games.map(familyOf))];
  return {
    matches: ({ text, keys }) => text.includes(phrase) || keys.some((key) => own.has(key) || families.has(key)),
    isExact: ({ keys }) => keys.some((key) => own.has(key)),
  };
}

/** @param {string} typed @param {string[]} names the usual ones of the table's games @returns {Term[]} all of which a row must match */
function parseQuery(typed, names) {
  /** @type {Term[]} */
  const terms = [];
  let rest = typed.replaceAll("≤", "<=").replaceAll("≥", ">=");
  /** @param {RegExp} phrase @param {(...groups: string[]) => Omit<Term, "typed">} meaning is given the whole match first */
  const take = (phrase, meaning) => {
    rest = rest.replace(phrase, (match, ...groups) => {
      terms.push({ typed: match.trim(), ...meaning(...[match.trim(), ...groups].map((group) => group?.toLowerCase?.())) });
      return " ";
    });
  };

  take(SET, (set, kind, list) => {
    const key = keyOfSet(kind, list);
    return key.endsWith(")") ? gamesTerm(set, [key]) : { matches: ({ text, keys }) => text.includes(set) || keys.some((own) => own.startsWith(key)) };
  });
  take(RANGE, (range, whole, from, to) => gamesTerm(range, keysOfRange(whole, from, to)));
  for (const name of names.toSorted((a, b) => b.length - a.length)) {
    take(namePhrase(name), (phrase) => {
      /** @param {Entry} entry */
      const isExact = ({ row }) => row.names?.includes(name) === true;
      return { isExact, matches: (entry) => isExact(entry) || entry.text.includes(phrase) };
    });
  }
  take(/(?<![^\s,])([eps](?=\s*[<>=])|preperiod|period|saltus)\s*([<>]=?|=|:)?\s*(-?\d+(?:,\d{3}(?!\d))*)(?![\w.])/gi, (_, name, sign, digits) => {
    if (!COMPARISONS[sign]) sign = "=";
    const [compare, numberOf, bound] = [COMPARISONS[sign], NUMBERS[name], BigInt(digits.replaceAll(",", ""))];
    return {
      reading: `${name.length === 1 ? "stated" : "proved least"} ${name} ${sign} ${grouped(String(bound))}`,
      matches: ({ row }) => {
        const number = numberOf(row);
        return number !== undefined && compare(BigInt(number), bound);
      },
    };
  });
  take(/\bformula:\w+/gi, (kind) => ({ matches: ({ row }) => row.formula === kind }));
  take(/\bpurely periodic\b/gi, () => ({ matches: ({ row }) => row.least?.kind === "periodic" && row.least.preperiod === "0" }));
  take(/\b(arithmetic|sapp|periodic)(?:[ -]periodic| regular)?\b/gi, (_, kind) => ({ matches: ({ row }) => row.least?.kind.startsWith(kind) === true }));
  take(/\b(?:no|without(?: a)?) pass\b/gi, () => ({ matches: ({ row }) => row.pass === false }));
  take(/\bwith(?: a)? pass\b/gi, () => ({ matches: ({ row }) => row.pass === true }));
  take(/(?<![^\s,])famil(?:y|ies)(?![^\s,])/gi, () => ({ matches: ({ row }) => row.family === true }));

  // A comma after a lone 0 or 4 is a decimal point, and one in a pattern's brackets ends no word.
  rest = rest.replace(/(?<!\S)([04]),(?=[\da-f]+(?!\S))/gi, "$1.");
  take(/(?:\[[^\][]*\]|[^\s,])+/g, (word) => (STATUSES.includes(word) ? { matches: ({ row }) => row.status === word } : gamesTerm(word, keysOfPattern(word))));
  return terms;
}

/** Names the term or the status that leaves a table with no row. @param {Entry[]} entries @param {Term[]} terms @param {string} status */
function whyEmpty(entries, terms, status) {
  /** @param {Term[]} some */
  const quoted = (some) => some.map(({ typed, reading }) => `“${typed}”${reading ? ` (${reading})` : ""}`).join(" and ");
  /** @param {number} count */
  const rows = (count) => (count === 1 ? "1 row matches" : `${count.toLocaleString("en")} rows match`);
  const hopeless = terms.find((term) => !entries.some(term.matches));
  if (hopeless) return `No row matches ${quoted([hopeless])}.`;
  for (const [i, term] of terms.entries()) {
    if (!entries.some(term.matches)) return `${rows(entries.length)} ${quoted(terms.slice(0, i))}, but none also matches ${quoted([term])}.`;
    entries = entries.filter(term.matches);
  }
  return terms.length > 0 ? `${rows(entries.length)} ${quoted(terms)}, but none has the status ${status}.` : `No row has the status ${status}.`;
}
