-- A Pandoc filter: each column gets a width to suit its text. Otherwise all are equally wide.

-- Widths are in characters. A table with less text than one line is narrower than the page.
local LINE, WIDEST_COLUMN, PADDING = PANDOC_WRITER_OPTIONS.columns, 55, 4

function Table(grid)
  local simple = pandoc.utils.to_simple_table(grid)
  local total = 0
  for column, heading in ipairs(simple.headers) do
    local width = utf8.len(pandoc.utils.stringify(heading))
    for _, row in ipairs(simple.rows) do
      width = math.max(width, utf8.len(pandoc.utils.stringify(row[column])))
    end
    grid.colspecs[column][2] = math.min(width, WIDEST_COLUMN) + PADDING
    total = total + grid.colspecs[column][2]
  end
  for _, spec in ipairs(grid.colspecs) do
    spec[2] = spec[2] / math.max(total, LINE)
  end
  return grid
end
