"""One formula, read several ways: exactly, with printed tables, as LaTeX and as text."""
