"""The fields of ONNX that a stage may hold, and parsing a model into them.

The messages below declare only the fields that are allowed. Everything else (external data,
subgraphs, functions) arrives as an unknown field, and is refused by its name.
"""

import functools
from collections.abc import Iterator
from itertools import islice
from typing import Any

from google.protobuf import descriptor_pb2, message_factory
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from mepat_protocol import limits
from mepat_protocol.bundle import predates

UINT8, DOUBLE = 2, 11  # of a tensor's `data_type`

# Field numbers are those of onnx.proto. A star marks a repeated field.
MESSAGES = {
    "Model": {"ir_version": (1, "int"), "graph": (7, "Graph"), "opset_import": (8, "*Opset")},
    "Opset": {"domain": (1, "bytes"), "version": (2, "int")},
    "Graph": {
        "node": (1, "*Node"),
        "name": (2, "bytes"),
        "initializer": (5, "*Tensor"),
        "input": (11, "*Value"),
        "output": (12, "*Value"),
    },
    "Node": {
        "input": (1, "*bytes"),
        "output": (2, "*bytes"),
        "name": (3, "bytes"),
        "op_type": (4, "bytes"),
        "attribute": (5, "*Attribute"),
        "domain": (7, "bytes"),
    },
    "Attribute": {
        "name": (1, "bytes"),
        "i": (3, "int"),
        "t": (5, "Tensor"),
        "ints": (8, "*int"),
        "type": (20, "int"),
    },
    "Tensor": {
        "dims": (1, "*int"),
        "data_type": (2, "int"),
        "name": (8, "bytes"),
        "raw_data": (9, "bytes"),
    },
    "Value": {"name": (1, "bytes"), "type": (2, "Type")},
    "Type": {"tensor_type": (1, "TensorType")},
    "TensorType": {"elem_type": (1, "int"), "shape": (2, "Shape")},
    "Shape": {"dim": (1, "*Dimension")},
    "Dimension": {"dim_value": (1, "int"), "dim_param": (2, "bytes")},
}
SINCE = {("Node", "domain"): "1.1", ("Attribute", "t"): "1.1"}  # all others are of format 1.0

# The other fields of onnx.proto by number, only so that a refusal can name them.
OTHER_FIELDS = {
    "Model": "2:producer_name 3:producer_version 4:domain 5:model_version 6:doc_string "
    "14:metadata_props 20:training_info 25:functions 26:configuration",
    "Graph": "10:doc_string 13:value_info 14:quantization_annotation 15:sparse_initializer "
    "16:metadata_props",
    "Node": "6:doc_string 7:domain 8:overload 9:metadata_props 10:device_configurations",
    "Attribute": "2:f 4:s 5:t 6:g 7:floats 9:strings 10:tensors 11:graphs 13:doc_string 14:tp "
    "15:type_protos 21:ref_attr_name 22:sparse_tensor 23:sparse_tensors",
    "Tensor": "3:segment 4:float_data 5:int32_data 6:string_data 7:int64_data 10:double_data "
    "11:uint64_data 12:doc_string 13:external_data 14:data_location 16:metadata_props",
    "Value": "3:doc_string 4:metadata_props",
    "Type": "4:sequence_type 5:map_type 6:denotation 8:sparse_tensor_type 9:optional_type",
    "Dimension": "3:denotation",
}
MOST_NAMED, MOST_SEARCHED = 12, 2500  # fields in one refusal; messages looked at to find them


class BadModel(Exception):
    """Holds a problem's code, and what is wrong as the end of "The model …"."""


def quoted(name: bytes) -> str:
    """A name out of a stranger's model, short and fit to print."""
    return repr(name[:40].decode("ascii", "backslashreplace"))


def parse_model(data: bytes, bundle_format: str) -> Any:
    """The model in `data`, if it holds only the fields of that format; else BadModel."""
    if len(data) > limits.MODEL_BYTES:
        raise BadModel("model-size", f"is over {limits.MODEL_BYTES:,} bytes")
    try:
        model = _model_class(bundle_format).FromString(data)
    except DecodeError as error:
        raise BadModel("model", "is not ONNX") from error
    whole = model.ByteSize()
    model.DiscardUnknownFields()
    if model.ByteSize() != whole:
        model.ParseFromString(data)
        found = (name for names in islice(_unknown(model), MOST_SEARCHED) for name in names)
        listed = ", ".join(list(dict.fromkeys(found))[:MOST_NAMED]) or "it has too many to search"
        raise BadModel("model-field", f"holds fields that format {bundle_format} lacks: {listed}")
    return model


def _unknown(message: Any, place: str = "") -> Iterator[list[str]]:
    """For `message` and each message within it, the names of its unknown fields."""
    kind = message.DESCRIPTOR.name
    place = f" of {quoted(message.op_type)}" if kind == "Node" else place
    others = dict(each.split(":") for each in OTHER_FIELDS.get(kind, "").split())
    numbers = (str(each.field_number) for each in islice(UnknownFieldSet(message), MOST_NAMED))
    yield [f"{kind}.{others.get(number, number)}{place}" for number in numbers]
    for field, value in message.ListFields():
        if field.message_type:
            repeated = MESSAGES[kind][field.name][1].startswith("*")
            for each in value if repeated else [value]:
                yield from _unknown(each, place)


@functools.cache
def _model_class(bundle_format: str) -> Any:
    field = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="stage.proto", package="stage")
    scalars = {"int": field.TYPE_INT64, "bytes": field.TYPE_BYTES}
    for message, fields in MESSAGES.items():
        declared = file.message_type.add(name=message)
        for name, (number, kind) in fields.items():
            if predates(bundle_format, SINCE.get((message, name), "1.0")):
                continue
            label = field.LABEL_REPEATED if kind.startswith("*") else field.LABEL_OPTIONAL
            added = declared.field.add(name=name, number=number, label=label)
            added.type = scalars.get(kind.lstrip("*"), field.TYPE_MESSAGE)
            if added.type == field.TYPE_MESSAGE:
                added.type_name = f".stage.{kind.lstrip('*')}"
    return message_factory.GetMessages([file], DescriptorPool())["stage.Model"]
