"""The default plugins, one a module, named as upstream names them."""

from scheduling.engine.scheduler.framework import Plugin
from scheduling.engine.scheduler.plugins.balanced_allocation import NodeResourcesBalancedAllocation
from scheduling.engine.scheduler.plugins.image_locality import ImageLocality
from scheduling.engine.scheduler.plugins.inter_pod_affinity import InterPodAffinity
from scheduling.engine.scheduler.plugins.node_affinity import NodeAffinity
from scheduling.engine.scheduler.plugins.node_ports import NodePorts
from scheduling.engine.scheduler.plugins.node_resources_fit import NodeResourcesFit
from scheduling.engine.scheduler.plugins.node_unschedulable import NodeUnschedulable
from scheduling.engine.scheduler.plugins.pod_topology_spread import PodTopologySpread
from scheduling.engine.scheduler.plugins.taint_toleration import TaintToleration
from scheduling.engine.scheduler.plugins.volume_binding import VolumeBinding
from scheduling.engine.scheduler.plugins.volume_restrictions import VolumeRestrictions
from scheduling.engine.scheduler.plugins.volume_zone import VolumeZone

# A node reports only the first of these that fails, so the order shows in messages.
FILTERS: list[type[Plugin]] = [
    NodeUnschedulable,
    TaintToleration,
    NodeAffinity,
    NodePorts,
    NodeResourcesFit,
    VolumeRestrictions,
    VolumeBinding,
    VolumeZone,
    PodTopologySpread,
    InterPodAffinity,
]
WEIGHTS: dict[type[Plugin], int] = {
    TaintToleration: 3,
    NodeAffinity: 2,
    NodeResourcesFit: 1,
    PodTopologySpread: 2,
    InterPodAffinity: 2,
    NodeResourcesBalancedAllocation: 1,
    ImageLocality: 1,
}
PLUGINS = {plugin.name: plugin for plugin in [*FILTERS, *WEIGHTS]}
