"""Errors as `google.rpc.Status`, and back."""

from google.rpc.code_pb2 import Code
from google.rpc.error_details_pb2 import BadRequest, ErrorInfo
from google.rpc.status_pb2 import Status

from tocsin_common.errors import TocsinError, error_class

DETAILS_TRAILER = "grpc-status-details-bin"

# A status travels in trailers, twice and escaped, and gRPC drops trailers above 8 KB.
_MAX_MESSAGE_BYTES = 1200


def to_status(error: TocsinError) -> Status:
    """The status of a failed call, or of one failed item of a batch."""
    message = error.message.encode(errors="replace")[:_MAX_MESSAGE_BYTES].decode(errors="ignore")
    status = Status(code=Code.Value(error.code), message=message)
    status.details.add().Pack(ErrorInfo(reason=error.reason, domain="tocsin"))
    if error.field:
        violation = BadRequest.FieldViolation(field=error.field, description=message[:200])
        status.details.add().Pack(BadRequest(field_violations=[violation]))
    return status


def from_status(status: Status) -> TocsinError:
    info, bad_request = ErrorInfo(), BadRequest()
    for detail in status.details:
        _ = detail.Unpack(info) or detail.Unpack(bad_request)
    field = bad_request.field_violations[0].field if bad_request.field_violations else ""
    return error_class(Code.Name(status.code))(status.message, reason=info.reason, field=field)
