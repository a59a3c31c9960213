from scheduling.engine.api.server import ApiServer
from scheduling.engine.cluster import Cluster


def test_copying_a_scheduler_leaves_the_other_cluster_alone_until_it_is_assigned():
    first, second = Cluster.empty(), Cluster.empty()
    first.scheduler.retry_all()
    copy = first.scheduler.copy(second)
    assert not second.scheduler_cache.due
    second.scheduler = copy
    assert second.scheduler_cache.due
    assert second.scheduler_cache is not first.scheduler_cache


def test_a_cluster_can_be_given_another_api_server():
    class Own(ApiServer):
        pass

    cluster = Cluster.empty()
    cluster.api = own = Own(cluster)
    assert cluster.api is own
