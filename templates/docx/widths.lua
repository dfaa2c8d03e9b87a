-- A Pandoc filter: each column gets a width to suit its text. Otherwise all are equally wide.

-- In characters: a table with less text is narrower than the page; the most for a column; padding.
local LEAST, WIDEST, PADDING = PANDOC_WRITER_OPTIONS.columns, 55, 4

function Table(grid)
  local simple = pandoc.utils.to_simple_table(grid)
  local total = 0
  for column, heading in ipairs(simple.headers) do
    local width = utf8.len(pandoc.utils.stringify(heading))
    for _, row in ipairs(simple.rows) do
      width = math.max(width, utf8.len(pandoc.utils.stringify(row[column])))
    end
    grid.colspecs[column][2] = math.min(width, WIDEST) + PADDING
    total = total + grid.colspecs[column][2]
  end
  for _, spec in ipairs(grid.colspecs) do
    spec[2] = spec[2] / math.max(total, LEAST)
  end
  return grid
end
