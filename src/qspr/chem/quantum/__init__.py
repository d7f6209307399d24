"""Quantum chemistry. tblite and PySCF are imported only when a calculation runs."""
