"""Puts the app together."""

from fastapi import FastAPI

from plywise.web.settings import Settings


def create_app(settings: Settings) -> FastAPI:
    return FastAPI(title="Plywise", docs_url=None, redoc_url=None)
