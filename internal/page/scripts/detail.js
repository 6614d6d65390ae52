"use strict";

/** What an open row shows. @param {Detail} detail @param {() => string} link @returns {Node[]} */
function detailParts({ meaning, cases, facts, snippets, aboveChecks, checks, conclusions, plot, narrowPlot, caption }, link) {
  const parts = [
    element("div", "meaning", ...meaning.map(({ text, display }) => element("p", display ? "display" : "", text.replace("every n > ", "every n\u00a0>\u00a0")))),
    cases && element("table", "cases", ...cases.map((row, i) => element("tr", "", ...row.map((cell) => element(i ? "td" : "th", "", cell))))),
    plot && narrowPlot && element("figure", "", picture(plot, "wide"), picture(narrowPlot, "narrow")),
    caption && element("p", "aside", caption),
    aboveChecks && element("p", "aside", aboveChecks),
    checks.length > 0 && element("table", "checks", ...checks.map(checkRow)),
    conclusions.length > 0 && element("p", "conclusions", conclusions.join("\n")),
    ...snippets.map(snippet),
    element("dl", "", ...facts.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)])),
    element("p", "actions",
      Object.assign(element("a", "permalink", "Link to this row"), { href: link() }),
      plot && actionButton("Download the plot", () => download("plot.svg", plot))),
  ];
  return parts.filter((part) => part instanceof Node);
}

/** @param {string} svg drawn by package plot, which escapes its text @param {string} className */
function picture(svg, className) {
  return element("div", className, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
}

/** @param {Detail["checks"][number]} check */
function checkRow({ ok, name, detail }) {
  return element("tr", "", ok ? element("td", "holds", "holds") : element("td", "fails", "FAILS"), element("td", "", name), element("td", "", detail));
}

/** Text to be taken away whole: a certificate or a command. @param {Detail["snippets"][number]} snippet */
function snippet({ name, text, file, check }) {
  return element("section", "snippet",
    element("div", "actions",
      element("h3", "", name),
      check && actionButton("Check it", () => (location.hash = check)),
      copyButton("Copy", () => text),
      file && actionButton("Download", () => download(file, text + "\n"))),
    Object.assign(element("pre", "", text), { tabIndex: 0 }));
}
