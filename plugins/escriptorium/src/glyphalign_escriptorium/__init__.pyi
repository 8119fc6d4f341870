from .document import align_document as align_document
from .errors import AccessDenied as AccessDenied
from .errors import ServerError as ServerError
from .errors import Unavailable as Unavailable
from .exported import align_export as align_export
from .report import LineReport as LineReport
from .report import PageReport as PageReport
from .report import Report as Report
