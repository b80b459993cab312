"""The cryptography that a hosted fight needs. In the browser it is WebCrypto's."""

from typing import Literal, Protocol

from fightcard.table.private.hosting import Keys

PUBLIC_BYTES = 65
SIGNATURE_BYTES = 64
NONCE_BYTES = 12
KEY_LABEL = b"Fightcard move"
"""HKDF’s info. Its salt is empty."""


class Crypto(Protocol):
    """Signing and encryption on the curve P-256, with SHA-256. Keys are in hex, as stored."""

    async def new_keys(self, use: Literal["ECDSA", "ECDH"]) -> Keys: ...

    async def sign(self, private: str, data: bytes) -> bytes:
        """An ECDSA signature: r and then s."""

    async def verify(self, public: str, signature: bytes, data: bytes) -> bool: ...

    async def encrypt(
        self, private: str, public: str, nonce: bytes, data: bytes, context: bytes
    ) -> bytes:
        """AES-256-GCM under a key from ECDH and HKDF. `context` is proven but not hidden."""

    async def decrypt(
        self, private: str, public: str, nonce: bytes, data: bytes, context: bytes
    ) -> bytes | None:
        """The plain bytes, or None unless the other halves of these keys encrypted them."""
