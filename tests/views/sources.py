"""The site's routes, and stages of the kinds that features mount: watched, and kept at their own address."""

from clustersim import urls
from clustersim.urls import handler400, handler403, handler404, handler500  # noqa: F401
from scheduling.models import Scenario
from scheduling.views import home, visitors
from scheduling.views.mounting import mount
from scheduling.views.stage import Role, Stage


def watched(request):
    return Stage.of_scenario(Scenario.objects.earliest("pk"), Role.VIEWER)


def sticky(request):
    if own := Scenario.objects.filter(owner=visitors.owner_of(request), origin="test:sticky").first():
        return Stage.of_scenario(own, sticky=True)
    return Stage.unstored("Sticky", home.starter_stage(request).history, origin="test:sticky", sticky=True)


urlpatterns = [mount(f"test-{source.__name__}/", source, source.__name__) for source in (watched, sticky)]
urlpatterns += urls.urlpatterns
