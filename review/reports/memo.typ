// The look of the memo and the summary. memo.py and outgoing/ say what is in them.
#let memo = json(bytes(sys.inputs.memo))
#let (ink, muted, accent) = (rgb("#18222e"), rgb("#566372"), rgb("#154683"))
#let (rule, wash) = (0.5pt + rgb("#d3d9e0"), rgb("#f1f4f7"))
#let verdict-inks = ("TENANT-ASSERTED": rgb("#a3261c"), "CLERICAL": rgb("#80520a"), "to read": accent)
#let scripts = (
  "Arabic", "Hebrew", "Devanagari", "Bengali", "Gujarati", "Gurmukhi", "Tamil", "Telugu", "Kannada", "Malayalam",
  "Oriya", "Sinhala", "Thai", "Lao", "Khmer", "Myanmar", "Armenian", "Georgian", "Ethiopic", "CJK SC", "Symbols",
)

#set document(title: memo.kind + ": " + memo.title)
#set text(font: ("Noto Sans", ..scripts.map(name => "Noto Sans " + name), "Noto Emoji"), size: 9pt, fill: ink)
// Ligatures would defeat a search for "file" or "certificate" in some viewers.
#set text(number-width: "tabular", ligatures: false)
#set par(leading: 0.55em, spacing: 0.9em)
#set page(paper: "us-letter", margin: (x: 0.8in, top: 0.7in, bottom: 0.8in), footer: context {
  set text(7pt, fill: muted)
  grid(
    columns: (1fr, auto, auto), column-gutter: 12pt,
    memo.running_title, memo.caution,
    [Page #(here().page() + memo.first_page - 1)],
  )
  if json(bytes(sys.inputs.lacks-letters)) {
    block(above: 5pt)[Brackets hold the Unicode number of a letter that no font has. Install the cjk extra for Chinese, Japanese and Korean.]
  }
})
// A line must not end on an amount's sign.
#show regex("[-+]\\$[\\d,.]*\\d"): box
#show heading.where(level: 1): set text(12pt, weight: "semibold", fill: accent)
#show heading.where(level: 1): set block(above: 1.3em, below: 0.6em)
#show heading.where(level: 2): set text(9.5pt, weight: "semibold")
#show heading.where(level: 2): set block(above: 1.4em, below: 0.7em)

#let small(body) = text(7.5pt, fill: muted, body)
#let titled(level, it) = {
  if it.text != "" { heading(level: level, it.text) }
  if it.note != "" { block(sticky: true, text(8pt, fill: muted, it.note)) }
}

#let title(it) = {
  text(8.5pt, weight: "semibold", fill: accent, tracking: 0.08em, upper(memo.kind))
  block(above: 0.9em, below: 1em, text(18pt, weight: "semibold", memo.title))
  text(8.5pt, fill: muted, it.line)
}

#let figures(it) = block(above: 1.3em, grid(
  columns: (5fr, 6fr, 6fr, 6fr), column-gutter: 6pt, fill: wash, inset: 8pt,
  ..it.figures.map(((name, figure, ..more)) => {
    stack(spacing: 7pt, small(name), text(13pt, weight: "semibold", figure), ..more.map(small))
  }),
))

// Each level lies within the one before it, so they share a bar and darken inward.
#let shades = (rgb("#b9cbe6"), rgb("#6b91c8"), accent)
#let bar(it) = box(width: 100%, height: 8pt, fill: wash, {
  for ((percent, _), shade) in it.levels.zip(shades) { place(rect(width: percent * 1%, height: 100%, fill: shade)) }
  if it.target != none { place(dx: it.target * 1% - 0.7pt, dy: -2pt, rect(width: 1.4pt, height: 12pt, fill: ink)) }
})
#let bars(it) = {
  set text(8pt)
  let columns = (1fr, 1.6in, ..it.levels.map(_ => 0.72in), ..it.more.map(_ => auto))
  let head = text.with(7.5pt, weight: "semibold")
  table(
    columns: columns, stroke: none, inset: (x: 3.5pt, y: 3pt), align: (x, _) => horizon + if x > 1 { right } else { left },
    [], text(7pt, fill: muted)[0% #h(1fr) 100%],
    ..it.levels.zip(shades).map(((name, shade)) => [#box(width: 6pt, height: 6pt, fill: shade) #head(name)]),
    ..it.more.map(head),
    ..for (at, group) in it.groups.enumerate() {
      (table.hline(stroke: if at == 0 { 0.7pt + ink } else { rule }),)
      let name = [#text(weight: "semibold", group.name) #h(2pt) #small(group.about)]
      if group.name != "" { (table.cell(colspan: columns.len(), inset: (top: 5pt), name),) }
      for each in group.bars { (each.name, bar(each), ..each.levels.map(array.last), ..each.more) }
    },
    table.hline(stroke: rule),
  )
}

#let quoted(parts) = for (words, struck) in parts { if struck { strike(stroke: 0.7pt, words) } else { words } }

#let disclosed(it) = {
  set text(8pt)
  set block(spacing: 4.5pt)
  let said(each) = {
    block[#text(weight: "semibold", each.who) #h(2pt) #small(each.where)]
    if each.quote != () { block[“#quoted(each.quote.map(((words, inked)) => (words, inked == "struck")))”] }
    if each.statement != "" { block(each.statement) }
    if each.comment != "" { block[#text(weight: "semibold", fill: accent)[Comment:] #each.comment] }
  }
  table(
    columns: (1.2in, 1fr), stroke: (_, y) => (top: if y == 0 { 0.7pt + ink }, bottom: rule), inset: (x: 3.5pt, y: 4.5pt),
    ..for row in it.rows {
      (text(weight: "semibold", row.topic), row.quotes.map(said).join(v(3pt)) + if row.also != "" { block(small(row.also)) })
    },
  )
}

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

#let small-print(it) = block(above: 2em, breakable: false, {
  set text(7.5pt, fill: muted)
  for (name, words) in it.rows { block(spacing: 6pt)[#text(weight: "semibold", name + ".") #words] }
})

#let setters = (
  title: title, figures: figures, heading: titled.with(1), subheading: titled.with(2), table: plain-table,
  bars: bars, disclosed: disclosed, footnote: it => block(above: 6pt, text(7pt, fill: muted, it.text)),
  small-print: small-print, terms: terms, certificate: certificate, closing: closing,
  legend: it => block(sticky: true, terms(it)),
)
#for it in memo.blocks { setters.at(it.type)(it) }
