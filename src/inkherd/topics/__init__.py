"""Subjects: classify text, and train and evaluate models for it."""

from inkherd.topics.classifier import Classifier, Verdict
from inkherd.topics.datafiles import read_examples, read_keywords
from inkherd.topics.evaluation import Evaluation, cross_validate, evaluate
from inkherd.topics.lessons import Example
from inkherd.topics.model import Method, TopicModel
from inkherd.topics.modelfile import load_model, parse_model, save_model
from inkherd.topics.training import train

__all__ = [
    "Classifier",
    "Evaluation",
    "Example",
    "Method",
    "TopicModel",
    "Verdict",
    "cross_validate",
    "evaluate",
    "load_model",
    "parse_model",
    "read_examples",
    "read_keywords",
    "save_model",
    "train",
]
