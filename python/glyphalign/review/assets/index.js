// The table of all pages.

const indexView = (() => {
  let byScore = true;

  function row({ summary, number, counts }) {
    const percent = Math.floor(100 * counts.score);
    const bar = element("div", { className: "bar" });
    bar.style.setProperty("--score", `${percent}%`);
    const cells = [
      number + 1, element("a", { href: `#${number + 1}`, dir: "auto" }, summary.name),
      summary.transcripts.join(", "), `${percent}\u00a0%`, bar, ...KINDS.map((kind) => counts[kind]),
    ];
    return element("tr", { number }, ...cells.map((cell) => element("td", {}, cell)));
  }

  function show(threshold) {
    const pages = REVIEW.pages.map((summary, number) => ({ summary, number, counts: countKinds(summary, threshold) }));
    if (byScore) pages.sort((a, b) => a.counts.score - b.counts.score);
    const rows = new DocumentFragment();
    for (const page of pages) rows.append(row(page));
    byId("rows").replaceChildren(rows);
    byId("by-score").ariaSort = byScore ? "ascending" : null;
    byId("by-name").ariaSort = byScore ? null : "ascending";
  }

  return { show, sortByScore: (wanted) => (byScore = wanted) };
})();
