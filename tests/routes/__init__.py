"""What each route is for, declared in a module for each module of `review.urls`. The tests that walk the URLconf
hold every route to it, and fail for one that is declared nowhere.

ROLES    {(the least role that may look, the least that may write): "route names"}. None where nobody may.
WRITES   {route name: a function from the world to what must be sent so that the route does write}.
records  Optional. A function from the acquisition and its manager to {a route's argument: a record for it to name}.
"""

from tests.routes import deal, exports, lists, returns, sources

_AREAS = (deal, exports, lists, returns, sources)
OF_AN_ACQUISITION = {
    route: roles for area in _AREAS for roles, routes in area.ROLES.items() for route in routes.split()
}
ROUTES_THAT_WRITE = {route: payload for area in _AREAS for route, payload in area.WRITES.items()}


def records_to_name(acquisition, manager):
    makers = [area.records for area in _AREAS if hasattr(area, "records")]
    return {argument: record for make in makers for argument, record in make(acquisition, manager).items()}
