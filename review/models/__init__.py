from review.models.annotations import Annotation, AnnotationKind, WaitingOn

__all__ = ["Annotation", "AnnotationKind", "WaitingOn"]
