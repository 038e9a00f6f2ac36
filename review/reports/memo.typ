// The look of the memo. memo.py says what is in it.
#let memo = json(bytes(sys.inputs.memo))
#let (ink, muted, accent) = (rgb("#18222e"), rgb("#566372"), rgb("#154683"))
#let (rule, wash) = (0.5pt + rgb("#d3d9e0"), rgb("#f1f4f7"))
#let verdict-inks = ("TENANT-ASSERTED": rgb("#a3261c"), "CLERICAL": rgb("#80520a"), "to read": accent)
#let scripts = (
  "Arabic", "Hebrew", "Devanagari", "Bengali", "Gujarati", "Gurmukhi", "Tamil", "Telugu", "Kannada", "Malayalam",
  "Oriya", "Sinhala", "Thai", "Lao", "Khmer", "Myanmar", "Armenian", "Georgian", "Ethiopic", "CJK SC", "Symbols",
)

#set document(title: "Estoppel exception list: " + memo.title)
#set text(font: ("Noto Sans", ..scripts.map(name => "Noto Sans " + name), "Noto Emoji"), size: 9pt, fill: ink)
// Ligatures would defeat a search for "file" or "certificate" in some viewers.
#set text(number-width: "tabular", ligatures: false)
#set par(leading: 0.55em, spacing: 0.9em)
#set page(paper: "us-letter", margin: (x: 0.8in, top: 0.8in, bottom: 0.9in), footer: context {
  set text(7pt, fill: muted)
  grid(
    columns: (1fr, auto, auto), column-gutter: 12pt,
    memo.running_title, [This list decides nothing: see the closing statement.],
    [Page #(here().page() + memo.first_page - 1)],
  )
  if json(bytes(sys.inputs.lacks-letters)) {
    block(above: 5pt)[Brackets hold the Unicode number of a letter that no font has. Install the cjk extra for Chinese, Japanese and Korean.]
  }
})
#show heading.where(level: 1): set text(12pt, weight: "semibold", fill: accent)
#show heading.where(level: 1): set block(above: 1.7em, below: 0.7em)
#show heading.where(level: 2): set text(9.5pt, weight: "semibold")
#show heading.where(level: 2): set block(above: 1.4em, below: 0.7em)

#let small(body) = text(7.5pt, fill: muted, body)
#let titled(level, it) = {
  if it.text != "" { heading(level: level, it.text) }
  if it.note != "" { block(sticky: true, text(8pt, fill: muted, it.note)) }
}

#let title(it) = {
  text(8.5pt, weight: "semibold", fill: accent, tracking: 0.08em)[ESTOPPEL EXCEPTION LIST]
  block(above: 0.9em, below: 1.2em, text(20pt, weight: "semibold", it.text))
  grid(columns: (auto, 1fr), column-gutter: 14pt, row-gutter: 5pt, ..for (name, fact) in it.facts {
    (text(fill: muted, name), fact)
  })
}

#let figures(it) = block(above: 1.6em, below: 1.3em, grid(
  columns: (4fr, 3fr, 5fr, 5fr), column-gutter: 6pt, fill: wash, inset: 9pt,
  ..it.figures.map(((name, figure)) => stack(spacing: 7pt, small(name), text(14pt, weight: "semibold", figure))),
))

#let plain-table(it) = block(breakable: it.rows.len() > 6, below: 1.1em, {
  set text(8pt)
  table(
    columns: it.columns.map(column => column.width * 1fr),
    align: (x, y) => (if it.columns.at(x).is_figure { right } else { left }) + if y == 0 { bottom } else { top },
    stroke: (_, y) => (bottom: if y == 0 { 0.7pt + ink } else { rule }),
    inset: (x: 3.5pt, y: 4pt),
    table.header(..it.columns.map(column => text(7.5pt, weight: "semibold", column.title))),
    ..for row in it.rows {
      if row.first() == it.total { row.map(cell => table.cell(fill: wash, strong(delta: 200, cell))) } else { row }
    },
  )
})

#let terms(it) = {
  set text(8pt)
  table(
    columns: (1.75in, 1fr), stroke: (bottom: rule, rest: none), inset: (x: 3.5pt, y: 4pt),
    ..for (term, meaning) in it.rows {
      (text(weight: "semibold", term), table.cell(breakable: meaning.len() > 1500, meaning))
    },
  )
}

#let finding-grid(..cells) = grid(
  columns: (1fr, 0.95in, 1.05in, 0.95in, 1.25in), column-gutter: 6pt, align: (left, right, right, right, right), ..cells,
)

#let quoted(parts) = for (words, struck) in parts { if struck { strike(stroke: 0.7pt, words) } else { words } }

// A row stays on one page, unless it is too long for one.
#let finding(row) = grid.cell(
  inset: (x: 5pt, y: 6pt), stroke: (bottom: rule),
  breakable: (..row.quote.map(array.first), row.reason, ..row.additions.flatten()).join().len() > 1500,
  {
    set text(8pt)
    set block(spacing: 5pt)
    let verdict = text(7.5pt, weight: "bold", fill: verdict-inks.at(row.verdict, default: ink), upper(row.verdict))
    finding-grid(text(weight: "semibold", row.item), ..row.values, verdict)
    grid(
      columns: (1fr, 1.05in),
      {
        if row.quote != () {
          block(stroke: (left: 1.5pt + rgb("#b4bdc8")), inset: (left: 6pt, y: 1.5pt))[“#quoted(row.quote)” #box(small(row.page))]
        }
        block(text(7pt, fill: muted, row.reason))
        for (label, words) in row.additions { block[#text(weight: "semibold", fill: accent, label + ":") #words] }
      },
      align(right, text(7pt, fill: muted, row.term)),
    )
  },
)

// The heading is a grid's, so that it comes again above the rows that run on to the next page.
#let certificate(it) = block(above: 10pt, grid(
  columns: 1fr,
  grid.header(grid.cell(fill: wash, inset: 5pt, {
    block(below: 5pt, text(weight: "semibold", it.name))
    finding-grid(..(it.about, "File value", "Certified", "Amount at issue", "Verdict, term").map(w => text(7pt, fill: muted, w)))
  })),
  ..it.rows.map(finding),
))

#let closing(it) = block(breakable: false, above: 2em, width: 100%, stroke: 0.8pt + accent, inset: 11pt, {
  heading("Closing statement")
  it.text
})

#let setters = (
  title: title, figures: figures, heading: titled.with(1), subheading: titled.with(2), table: plain-table,
  paragraph: it => block(text(9.5pt, it.text)), terms: terms, certificate: certificate, closing: closing,
  legend: it => block(sticky: true, terms(it)),
)
#for it in memo.blocks { setters.at(it.type)(it) }
