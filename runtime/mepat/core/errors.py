"""The errors of the Python API, which are the protocol's."""

from mepat_protocol.errors import InvalidBundle, MepatError, Refusal, WrongCall

__all__ = ["InvalidBundle", "MepatError", "Refusal", "WrongCall"]
