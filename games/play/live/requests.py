"""What a game's socket receives. A move comes to the API in the same shape."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class MoveRequest(BaseModel):
    model_config = ConfigDict(strict=True)

    ply: int = Field(ge=0, description="The number of turns taken so far")
    move: dict[str, Any] = Field(
        examples=[{"cells": [21, 17, 23]}, {"pass": True}, {"word": "ручка"}]
    )


class VisibilityRequest(BaseModel):
    model_config = ConfigDict(strict=True)

    hidden: bool
