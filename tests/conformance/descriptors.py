#!/usr/bin/env python3
"""Copy the descriptions of Kubernetes' protobuf messages out of the kube-apiserver on PATH, for scheduling/wire."""

import gzip
import re
import shutil
import zlib
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.protobuf.message import DecodeError

TARGET = Path(__file__).parents[2] / "scheduling/wire/kubernetes-1.34.pb.gz"
GZIP_START = re.compile(rb"\x1f\x8b\x08\0\0\0\0\0\x02\xff")
WANTED = re.compile(r"k8s\.io/(api/(?!admission/|apidiscovery/)\w+/v\d+|apimachinery/(?!.*beta).*)/generated\.proto")
LONGEST = 500_000


def files_in(program: bytes) -> Iterator[FileDescriptorProto]:
    """Go's generated code holds each .proto file's descriptor, gzipped."""
    for found in GZIP_START.finditer(program):
        try:
            packed = program[found.start() : found.start() + LONGEST]
            file = FileDescriptorProto.FromString(zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(packed))
        except (zlib.error, DecodeError):
            continue
        if WANTED.fullmatch(file.name):
            needed = [name for name in file.dependency if WANTED.fullmatch(name)]  # the others only steer Go's code
            file.dependency[:] = needed
            file.ClearField("options")
            for message in file.message_type:
                for field in message.field:
                    field.ClearField("json_name")
                    field.ClearField("options")
            yield file


def main() -> None:
    files = {
        file.name: file for file in files_in(Path(shutil.which("kube-apiserver") or "kube-apiserver").read_bytes())
    }
    order = TopologicalSorter({name: files[name].dependency for name in sorted(files)}).static_order()
    TARGET.write_bytes(gzip.compress(FileDescriptorSet(file=map(files.get, order)).SerializeToString(), mtime=0))
    print(f"{TARGET.name}: {len(files)} files in {TARGET.stat().st_size} bytes")


if __name__ == "__main__":
    main()
