"use strict";

// Reads games as the command does, for the filter alone, since a page may have no Go program behind it.
// TestFilterReadsGamesAsTheCommandDoes holds this against the real parser. It may accept what that refuses.

const MAX_MEMBERS = 10_000;
const MAX_PATTERN_GAMES = 65_536;

/** A set, which may be unclosed as it is still being typed. Its groups are its kind, and its list with the brackets. */
const SET = /(?<![^\s,])\$?\s*(?:(sub(?:traction)?|all[-_ ]?but|s(?:\s*=)?)\s*|(?=\\?\{))\\?(\{[^}]*\}?|\((?:[^()]|\([^()]*\))*\)?)\$?/gi;
const RANGE = /(?<![^\s,])([048c]?)[.·]([\da-f]+) *(?:--?|[–—−]) *[048c]?[.·]([\da-f]+)(?![^\s,])/gi;

/** The one spelling by which the filter knows a game or a family, if the text is that. @param {string} text */
function keyOf(text) {
  const [set] = text.matchAll(SET);
  return set ? keyOfSet(set[1], set[2]) : keyOfCode(text.toLowerCase());
}

/** @param {string} code in lower case */
function keyOfCode(code) {
  let [, whole, places = "", block = ""] = /^([048c]?)(?:[.·]([\da-f]*)(?:\(([\da-f]+)\))?)?$/.exec(code) ?? [];
  if (!whole && !places && !block) return undefined;
  if (/^0*$/.test(block)) [places, block] = [places.replace(/0+$/, ""), ""];
  block = block.slice(0, (block + block).indexOf(block, 1));
  while (block && places.at(-1) === block.at(-1)) [places, block] = [places.slice(0, -1), block.at(-1) + block.slice(0, -1)];
  const key = `${whole || 0}.${places}${block && `(${block})`}`;
  if (!/^0\.[03]+(\(3\))?$/.test(key)) return key;
  const members = [...places].flatMap((digit, i) => (digit === (block ? "0" : "3") ? [i + 1] : []));
  return `${block ? "allbut" : "subtraction"}(${members})`;
}

/** That of an unclosed set is only the start of a key. @param {string | undefined} kind @param {string} bracketed */
function keyOfSet(kind, bracketed) {
  const start = /^all/i.test(kind ?? "") ? "allbut(" : "subtraction(";
  const list = bracketed.slice(1).replace(/\s|\\(?=\}$)/g, "").toLowerCase();
  if (!/[)}]$/.test(list)) return start + list;
  const items = list.slice(0, -1).replace(/,?(?:\.{3,}|…|\\[lc]?dots),?|,\.\.,/, ",…,").split(",");
  // In a family such as {2,5,c}, the letter does not matter.
  return `${start}${membersOf(items) ?? String(items).replace(/^([\d,]+,)?[a-z]$/, "$1c")})`;
}

/** @param {string[]} items numbers, ranges, and … for an ellipsis @returns {number[] | undefined} rising */
function membersOf(items) {
  /** @type {number[]} */
  const members = [];
  for (const [i, item] of items.entries()) {
    let [first, last = first, step = 1] = /^\+?\d+(\.\.\+?\d+)?$/.test(item) ? item.split("..").map(Number) : [NaN];
    if (item === "…") [first, last, step] = [members[i - 1], Number(items[i + 1]), i > 1 ? members[1] - members[0] : 1];
    if (!(step > 0 && Number.isSafeInteger(last) && members.length + (last - first) / step <= 2 * MAX_MEMBERS)) return undefined;
    for (let member = first; member <= last; member += step) members.push(member);
  }
  return [...new Set(members)].sort((a, b) => a - b);
}

/** The keys of a code, or of a pattern such as 0.7? or 0.[1-3]. @param {string} word in lower case */
function keysOfPattern(word) {
  let codes = [""];
  for (const [place, list] of word.replaceAll("?", "[0-7]").matchAll(/\[([-\da-f, ]+)\]|./g)) {
    const symbols = list ? [..."0123456789abcdef"].filter((digit) => [...list.matchAll(/(\w)(?:-(\w))?/g)].some(([, low, high = low]) => low <= digit && digit <= high)) : [place];
    if (codes.length * symbols.length > MAX_PATTERN_GAMES) return [];
    codes = codes.flatMap((code) => symbols.map((symbol) => code + symbol));
  }
  return codes.flatMap((code) => keyOfCode(code) ?? []);
}

/** The keys of a range such as .450-.453. @param {string} whole @param {string} from @param {string} to all in lower case */
function keysOfRange(whole, from, to) {
  const [base, prefix] = /[89a-f]/.test(whole + from + to) ? [16, "0x"] : [8, "0o"];
  const first = BigInt(prefix + from);
  const length = Number(BigInt(prefix + to) - first) + 1;
  if (from.length !== to.length || length > MAX_PATTERN_GAMES) return [];
  return Array.from({ length }, (_, i) => keyOfCode(`${whole}.${(first + BigInt(i)).toString(base).padStart(from.length, "0")}`) ?? "");
}

/** The family in which a set's largest member is the parameter. @param {string} key */
function familyOf(key) {
  return key.replace(/(?<=^[a-z]+\([\d,]*)\d+\)$/, "c)");
}

/** Matches a usual name with any punctuation, as Dawson's Kayles for dawsons-kayles. @param {string} name */
function namePhrase(name) {
  return new RegExp(`(?<![^\\s,])${name.match(/[a-z]/g)?.join("[-_ '’]*")}(?:['’]?s)?(?:[-_ ]*game)?(?![^\\s,])`, "gi");
}
