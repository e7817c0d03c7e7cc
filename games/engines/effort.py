"""How long an engine may think. On a busy site, thinking less beats keeping everybody waiting."""

from contextvars import ContextVar

share: ContextVar[float] = ContextVar("share", default=1.0)
"""The part of its usual time that an engine with a deadline should take."""
