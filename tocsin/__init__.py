"""Tocsin: outbreak signals from news, official reports and posts."""
