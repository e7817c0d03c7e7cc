"""A move as the socket and the API both receive it."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class MoveRequest(BaseModel):
    model_config = ConfigDict(strict=True)

    ply: int = Field(ge=0, description="The number of turns taken so far")
    move: dict[str, Any] = Field(
        examples=[{"cells": [21, 17, 23]}, {"pass": True}, {"word": "ручка"}]
    )
