"""SyntaxService."""

from tocsin.v1.syntax_pb2 import ParsedSentence, ParseRequest, ParseResponse
from tocsin_common.documents import check_batch
from tocsin_common.errors import InvalidArgument
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.status import to_status
from tocsin_ner.syntax.parser import Sentence, shared_parser
from tocsin_ner.syntax.phrases import phrase_tree

MAX_REQUEST_CHARACTERS = 500_000


class SyntaxServicer:
    def Parse(self, request: ParseRequest, call: Call) -> ParseResponse:
        check_batch(request.texts, "texts")
        if (size := sum(map(len, request.texts))) > MAX_REQUEST_CHARACTERS:
            raise InvalidArgument(
                f"The texts have {size:,} characters; send at most {MAX_REQUEST_CHARACTERS:,} at a time.",
                reason="BATCH_TOO_LARGE",
                field="texts",
            )
        response = ParseResponse()
        for parsed in shared_parser().parse(request.texts, one_sentence=request.one_sentence):
            call.check()
            if isinstance(parsed, InvalidArgument):
                response.results.add(error=to_status(parsed))
            else:
                response.results.add(sentences=map(_message, parsed))
        return response


def _message(sentence: Sentence) -> ParsedSentence:
    message = ParsedSentence(start=sentence[0].start, end=sentence[-1].end)
    for token in sentence:
        message.tokens.add(**token._asdict())
    for node in phrase_tree(sentence):
        message.phrases.add(**node._asdict())
    return message
