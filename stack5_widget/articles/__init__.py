"""A game as HTML that steps with no kernel and no network: a page of its own, or a part of one."""

from .article import Article
from .page import PAGE_SUFFIXES, as_html, assets, image, page_of, save_page

__all__ = ["PAGE_SUFFIXES", "Article", "as_html", "assets", "image", "page_of", "save_page"]
