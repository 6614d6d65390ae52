"use strict";

/** What an open row shows. @param {Row} row @param {Detail} detail @param {Node | false} equals @param {() => string} link @returns {Node[]} */
function detailParts(row, { values, meaning, cases, facts, labels, snippets, aboveChecks, checks, conclusions, plot, narrowPlot, caption }, equals, link) {
  /** @param {string} text */
  const set = (text) => typesetFinding(row, text);
  const parts = [
    values && valueTable(values),
    element("div", "meaning", ...meaning.map(({ text = "", equations }) => (equations ? display(equations, row.notation) : element("p", "", ...set(text))))),
    cases && element("table", "cases", ...cases.map((cells, i) => element("tr", "", ...cells.map((cell) => element(i ? "td" : "th", "", cell))))),
    plot && narrowPlot && element("figure", "", picture(plot, "wide"), picture(narrowPlot, "narrow")),
    caption && element("p", "aside", caption),
    aboveChecks && element("p", "aside", ...set(aboveChecks)),
    checks.length > 0 && element("table", "checks", ...checks.map(({ ok, name, detail }) =>
      element("tr", "", ok ? element("td", "holds", "holds") : element("td", "fails", "FAILS"), element("td", "", name), element("td", "", ...set(detail))))),
    conclusions.length > 0 && element("p", "conclusions", ...set(conclusions.join("\n"))),
    equals,
    ...snippets.map(snippet),
    element("dl", "facts",
      ...facts.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", ...set(text))]),
      ...labels.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)])),
    element("p", "actions",
      Object.assign(copyButton("Copy a link to this row", link), { className: "permalink" }),
      plot && actionButton("Download the plot", () => download("plot.svg", plot))),
  ];
  return parts.filter((part) => part instanceof Node);
}

/** Prose about a row. That about an invalid one quotes its record, and in prose only a caret marks a power. @param {Row} row @param {string} text */
function typesetFinding({ status, notation }, text) {
  return status === "invalid" ? [text] : typeset(text, notation === "quotient" ? undefined : notation);
}

/** Two spaces part an equation from the case in which it holds. @param {string[]} equations @param {Notation} [notation] */
function display(equations, notation) {
  return element("div", "display", ...equations.map((line) => {
    const [equation, ...when] = line.split(/ (?= )/);
    return element("p", "", element("span", "", ...typeset(equation, notation)), when.length > 0 && element("span", "", when.join("")));
  }));
}

/** @param {NonNullable<Detail["values"]>} table */
function valueTable({ heading, word, rows = [], notes }) {
  const lines = rows.flatMap(({ first, afterGap, values }) => [
    afterGap && element("tr", "", element("th", "", "⋮")),
    element("tr", "", element("th", "", `n = ${grouped(String(first))}`),
      ...values.map(({ text, exception }) => (exception ? element("td", "exception", text, element("span", "", "*")) : element("td", "", text)))),
  ]);
  const table = element("table", "rows", ...lines);
  table.style.setProperty("--label", `${grouped(String(rows.at(-1)?.first)).length + 7}ch`);
  table.style.setProperty("--digits", `${Math.max(1, ...rows.flatMap(({ values }) => values.map(({ text }) => text.length)))}ch`);
  return element("section", "sequence", element("p", "", heading), word ? element("p", "word", word) : table, element("p", "aside", notes.join(" ")));
}

/** @param {string} svg drawn by package plot, which escapes its text @param {string} className */
function picture(svg, className) {
  return element("div", className, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
}

/** Text to be taken away whole: a record, a certificate or a command. @param {Detail["snippets"][number]} snippet */
function snippet({ name, text, file, check }) {
  return element("section", "snippet",
    element("div", "actions",
      element("h3", "", name),
      check && actionButton("Check it", () => (location.hash = check)),
      copyButton("Copy", () => text),
      file && actionButton("Download", () => download(file, text + "\n"))),
    Object.assign(element("pre", "", text), { tabIndex: 0 }));
}
