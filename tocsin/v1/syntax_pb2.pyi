from google.rpc import status_pb2 as _status_pb2
from tocsin.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ParseRequest(_message.Message):
    __slots__ = ("texts", "one_sentence")
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    ONE_SENTENCE_FIELD_NUMBER: _ClassVar[int]
    texts: _containers.RepeatedScalarFieldContainer[str]
    one_sentence: bool
    def __init__(self, texts: _Optional[_Iterable[str]] = ..., one_sentence: _Optional[bool] = ...) -> None: ...

class ParseResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[ParseResult]
    def __init__(self, results: _Optional[_Iterable[_Union[ParseResult, _Mapping]]] = ...) -> None: ...

class ParseResult(_message.Message):
    __slots__ = ("sentences", "error")
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    sentences: _containers.RepeatedCompositeFieldContainer[ParsedSentence]
    error: _status_pb2.Status
    def __init__(self, sentences: _Optional[_Iterable[_Union[ParsedSentence, _Mapping]]] = ..., error: _Optional[_Union[_status_pb2.Status, _Mapping]] = ...) -> None: ...

class ParsedSentence(_message.Message):
    __slots__ = ("start", "end", "tokens", "phrases")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    PHRASES_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    tokens: _containers.RepeatedCompositeFieldContainer[SyntaxToken]
    phrases: _containers.RepeatedCompositeFieldContainer[PhraseNode]
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., tokens: _Optional[_Iterable[_Union[SyntaxToken, _Mapping]]] = ..., phrases: _Optional[_Iterable[_Union[PhraseNode, _Mapping]]] = ...) -> None: ...

class SyntaxToken(_message.Message):
    __slots__ = ("start", "end", "text", "lemma", "tag", "relation", "head")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LEMMA_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    RELATION_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    text: str
    lemma: str
    tag: str
    relation: str
    head: int
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., text: _Optional[str] = ..., lemma: _Optional[str] = ..., tag: _Optional[str] = ..., relation: _Optional[str] = ..., head: _Optional[int] = ...) -> None: ...

class PhraseNode(_message.Message):
    __slots__ = ("label", "parent", "token", "start", "end")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    label: str
    parent: int
    token: int
    start: int
    end: int
    def __init__(self, label: _Optional[str] = ..., parent: _Optional[int] = ..., token: _Optional[int] = ..., start: _Optional[int] = ..., end: _Optional[int] = ...) -> None: ...
