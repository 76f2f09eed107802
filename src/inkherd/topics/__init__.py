"""Subjects: classify text, and train and evaluate models for it."""

from inkherd.topics.classifier import Classifier, Verdict
from inkherd.topics.model import Method, TopicModel
from inkherd.topics.modelfile import parse_model

__all__ = ["Classifier", "Method", "TopicModel", "Verdict", "parse_model"]
