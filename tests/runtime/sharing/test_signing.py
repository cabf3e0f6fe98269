import base64
import os
import re

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from lxml import etree

import mepat


def test_a_signature_is_ed25519_over_the_digest_and_survives_an_editor(cli, variant, keys):
    path, public = variant(), keys[0].with_suffix(".pub").read_text().strip()
    digest = mepat.load(path).bundle.digest
    assert cli("sign", path, "--key", f"{keys[0]}.key").code == 0
    root = etree.parse(path).getroot()
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(public)).verify(
        base64.b64decode(root.findtext("signature")), b"mepat-bundle-sha256:" + digest.encode()
    )
    etree.indent(root, "\t\t")
    path.write_bytes(etree.tostring(root).replace(b"\n", b"\r\n"))
    test = mepat.load(path, trust=[public])
    assert (test.bundle.digest, test.bundle.signer, test.trusted) == (digest, public, True)


def test_a_broken_signature_is_refused_with_or_without_trust(cli, variant, keys):
    path = variant()
    cli("sign", path, "--key", f"{keys[0]}.key")
    path.write_bytes(path.read_bytes().replace(b"Not for use", b"For use"))
    for command in (["validate"], ["inspect"], ["validate", "--trust", f"{keys[0]}.pub"]):
        finished = cli(*command, path)
        assert finished.code == 1
        assert "changed after it was signed" in finished.out + finished.err
    assert cli("sign", path, "--key", f"{keys[0]}.key", "--force").code == 1


def test_trust_admits_only_that_lab(cli, variant, keys, demos):
    path, meal = variant(), demos("meal") / "meals/meal001"
    run = ("run", path, f"{meal}.wav", "--annotations", f"{meal}.csv", "--trust", f"{keys[0]}.pub")
    assert "the bundle is not signed" in cli(*run).err
    cli("sign", path, "--key", f"{keys[1]}.key")
    assert "signed by another key" in cli(*run).err
    assert "--force" in cli("sign", path, "--key", f"{keys[0]}.key").err
    cli("sign", path, "--key", f"{keys[0]}.key", "--force")
    assert cli(*run).code == 0


def test_only_a_trusted_key_is_shown_as_verified(cli, variant, keys):
    def shown(*options):
        return re.sub(r"\s+", " ", cli("inspect", path, *options).out)

    path = variant()
    assert "signed by nobody" in shown()
    cli("sign", path, "--key", f"{keys[0]}.key")
    assert "its owner is not verified" in shown()
    assert "a key that you trust" in shown("--trust", f"{keys[0]}.pub")


def test_keys_are_private_kept_and_not_mixed_up(cli, variant, keys):
    private = keys[0].with_suffix(".key")
    before = private.read_bytes()
    assert os.name == "nt" or private.stat().st_mode & 0o077 == 0
    assert cli("keygen", keys[0]).code == 1
    assert private.read_bytes() == before
    assert "not a private key" in cli("sign", variant(), "--key", f"{keys[0]}.pub").err
    finished = cli("validate", variant(), "--trust", private)
    assert (finished.code, "not a public key" in finished.err) == (2, True)
    assert "BEGIN" not in finished.err
