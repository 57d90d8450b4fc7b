"""Fleischman & Hovy 2004: telling namesakes apart by the concepts that describe them."""
