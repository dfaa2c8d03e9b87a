"""Reading scans and photographs of worksheets. See docs/scanning.md."""
