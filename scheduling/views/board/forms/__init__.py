"""Forms that each build one command, by the name in their address."""

from scheduling.views.board.forms import (
    autoscale,
    changes,
    descheduler,
    load,
    nodes,
    policies,
    pools,
    scheduler,
    workload,
)
from scheduling.views.board.forms.base import CommandForm

FORMS: dict[str, type[CommandForm]] = {
    "node": nodes.NodeForm,
    "taint": nodes.TaintForm,
    "drain": nodes.DrainForm,
    "drain-zone": nodes.DrainZoneForm,
    "clone": pools.CloneForm,
    "pool": pools.PoolForm,
    "pool-like": pools.PoolLikeForm,
    "pool-size": pools.PoolSizeForm,
    "label": changes.LabelForm,
    "toleration": changes.TolerationForm,
    "scale": changes.ScaleForm,
    "autoscale": autoscale.AutoscaleForm,
    "load": load.LoadForm,
    "image": changes.ImageForm,
    "workload": workload.WorkloadForm,
    "priority-class": policies.PriorityClassForm,
    "budget": policies.BudgetForm,
    "namespace": policies.NamespaceForm,
    "pod-security": policies.PodSecurityForm,
    "quota": policies.QuotaForm,
    "limit-range": policies.LimitRangeForm,
    "provisioner": policies.ProvisionerForm,
    "scheduler": scheduler.SchedulerForm,
    "descheduler": descheduler.DeschedulerForm,
}
