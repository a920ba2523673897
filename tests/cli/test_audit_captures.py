"""audit on captures as they come: lines of different lengths, --offset and --size on text, and a pcap file."""

import base64
import json
import random
import re
import struct
from pathlib import Path

from harness import Case, needs

MANUAL = Path(__file__).resolve().parents[2] / "man" / "ellig-audit.1"
SYN, ACK = 0x02, 0x10


def packet(source, destination, flags, sequence, acknowledged, payload=b""):
    """A TCP segment in IPv4. Each end is the last byte of its address, and its port."""
    tcp = struct.pack(">HHIIBBHHH", source[1], destination[1], sequence, acknowledged, 0x50, flags, 65535, 0, 0)
    addresses = bytes([192, 0, 2, source[0], 192, 0, 2, destination[0]])
    return struct.pack(">BBHHHBBH", 0x45, 0, 40 + len(payload), 0, 0, 64, 6, 0) + addresses + tcp + payload


def pcap(first_payloads):
    """A connection for each payload. The client sends it twice, and then each end sends other data."""
    packets = []
    for number, payload in enumerate(first_payloads):
        client, server = (1, 20000 + number), (2, 4433)
        packets += [packet(client, server, SYN, 1000, 0), packet(server, client, SYN | ACK, 5000, 1001)]
        packets += [packet(client, server, ACK, 1001, 5001, data) for data in (b"", payload, payload)]
        packets.append(packet(server, client, ACK, 5001, 1001 + len(payload), bytes(40)))
        packets.append(packet(client, server, ACK, 1001 + len(payload), 5041, bytes(40)))
    raw_ip = 101
    records = (struct.pack("<IIII", second, 0, len(each), len(each)) + each for second, each in enumerate(packets))
    return struct.pack("<IHHIIII", 0xA1B2C3D4, 2, 4, 0, 0, 65535, raw_ip) + b"".join(records)


def messages(keys):
    """Each key is at offset 11, and the shortest message has 90 bytes."""
    rng = random.Random(1)
    lengths = [47] + [rng.randrange(48, 3000) for _ in keys[1:]]
    return [rng.randbytes(11) + key + rng.randbytes(length) for key, length in zip(keys, lengths, strict=True)]


def hex_lines(values):
    return "".join(value.hex() + "\n" for value in values)


class Captures(Case):
    def setUp(self):
        super().setUp()
        fields = [
            bytes.fromhex(line.split()[i])
            for line in self.sh("ellig keygen --size 32 -n 60").splitlines()
            for i in (0, 1)
        ]
        self.hidden, self.plain = fields[::2], fields[1::2]

    def test_lines_of_different_lengths_are_audited_as_far_as_all_reach(self):
        text = self.sh("ellig audit", hex_lines(messages(self.plain)), 1, "")
        self.assertRegex(text, r"^60 strings of 90 to \d+ bytes, read as hidden keys on curve25519 at offsets 0, 11, ")
        self.assertIn("\nOnly the first 90 bytes were tested, which all strings have.\n", text)
        self.assertIn("\nFAIL: plain public keys at offset 11 ", text)
        self.sh("ellig audit -c p256", hex_lines(messages(self.hidden)), 0, "")

    def test_offset_and_size_cut_hex_and_base64(self):
        expected = self.sh("ellig audit --json", hex_lines(self.hidden))
        whole = messages(self.hidden)
        for text in (
            hex_lines(whole),
            "".join(base64.b64encode(each).decode() + "\n" for each in whole),
            "".join(each.hex(":") + "\r\n\r\n" for each in whole),
        ):
            self.assertEqual(self.sh("ellig audit --json --offset 11 --size 32", text), expected)
        report = json.loads(self.sh("ellig audit --json --offset 11", hex_lines(whole)))
        self.assertEqual(report["strings_of_79_bytes"], 60)

    def test_a_line_that_is_too_short_is_an_error_with_its_number(self):
        self.write("capture", hex_lines([*messages(self.hidden), bytes(20)]))
        for cut in ("", "--offset 11 --size 32", "--offset 50"):
            self.refused(f"ellig audit {cut} capture", "capture:61: ")
        report = json.loads(self.sh("ellig audit --json --keep-going capture", status=2))
        self.assertEqual(report["strings_of_90_bytes"], 60)

    @needs("tshark")
    def test_the_manuals_recipe_audits_the_first_payloads_of_a_pcap_file(self):
        recipe = re.findall(r"^tshark .*?ellig audit$", MANUAL.read_text(), re.S | re.M)[0].replace("\\e", "\\")
        for keys, status in ((self.hidden, 0), (self.plain, 1)):
            payloads = messages(keys)
            self.write("capture.pcap", pcap(payloads))
            self.assertEqual(self.sh(recipe, status=status), self.sh("ellig audit", hex_lines(payloads), status))
