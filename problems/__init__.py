"""Problems: their files and formulas, drawing their variants, the exam's key, and the solver."""
