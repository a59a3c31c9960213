import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scheduling.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Owner",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Browser",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="browsers", to="scheduling.owner"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("outcome", scheduling.models.fields.PackedJSONField()),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField(help_text="How many steps come before it")),
                ("summary", models.CharField(help_text="The start of the command", max_length=200)),
                ("now", models.BigIntegerField(help_text="Simulated seconds, after the step")),
                (
                    "waited",
                    models.BigIntegerField(default=0, help_text="Seconds that the clock played before the command"),
                ),
                (
                    "records",
                    models.BinaryField(help_text="Packed [kind, namespace, name, object or null] for each change"),
                ),
                (
                    "backlog",
                    models.PositiveIntegerField(help_text="Records since the last snapshot; 0 if `records` is one"),
                ),
                (
                    "setup",
                    scheduling.models.fields.PackedJSONField(
                        help_text="On a first step, the scenario file that leads to it", null=True
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="children",
                        to="scheduling.step",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(default=scheduling.models.fields.new_slug, unique=True)),
                ("title", models.CharField(max_length=200)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="shares", to="scheduling.owner"
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="shares", to="scheduling.step"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Scenario",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(default=scheduling.models.fields.new_slug, unique=True)),
                ("title", models.CharField(max_length=200)),
                (
                    "origin",
                    models.CharField(blank=True, help_text="What it belongs to, such as lab:taints", max_length=200),
                ),
                (
                    "made_by",
                    models.CharField(help_text="Identifies the page whose first change made it", max_length=64),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("updated", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("start", models.PositiveIntegerField(help_text="The number of the step that reset returns to")),
                ("version", models.PositiveIntegerField(default=0, help_text="Goes up by one with every write")),
                (
                    "recent_keys",
                    models.JSONField(default=list, help_text="[idempotency key, version] of the latest writes"),
                ),
                ("size", models.BigIntegerField(default=0, help_text="Bytes of history written")),
                (
                    "clock_mode",
                    models.CharField(
                        choices=[("auto", "Auto"), ("playing", "Playing"), ("paused", "Paused")],
                        default="auto",
                        max_length=10,
                    ),
                ),
                ("speed", models.PositiveIntegerField(default=1)),
                ("played", models.FloatField(default=0, help_text="Simulated seconds past the head, at the anchor")),
                (
                    "anchor",
                    models.FloatField(
                        help_text="The Unix time since which the clock has played; null if still", null=True
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scenarios", to="scheduling.owner"
                    ),
                ),
                (
                    "head",
                    models.ForeignKey(
                        help_text="The step shown",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="scheduling.step",
                    ),
                ),
                (
                    "tip",
                    models.ForeignKey(
                        help_text="The last step that redo reaches",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="scheduling.step",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Resource",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.TextField()),
                ("namespace", models.TextField(blank=True)),
                ("name", models.TextField()),
                ("manifest", scheduling.models.fields.PackedJSONField()),
                (
                    "scenario",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="scheduling.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("scenario", "kind", "namespace", "name"), name="one_resource")
                ],
            },
        ),
        migrations.CreateModel(
            name="Pod",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.TextField()),
                ("namespace", models.TextField(blank=True)),
                ("name", models.TextField()),
                ("manifest", scheduling.models.fields.PackedJSONField()),
                ("node_name", models.TextField(blank=True)),
                ("phase", models.TextField()),
                ("priority", models.BigIntegerField()),
                (
                    "scenario",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="scheduling.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("scenario", "kind", "namespace", "name"), name="one_pod")
                ],
            },
        ),
        migrations.CreateModel(
            name="Node",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.TextField()),
                ("namespace", models.TextField(blank=True)),
                ("name", models.TextField()),
                ("manifest", scheduling.models.fields.PackedJSONField()),
                ("ready", models.BooleanField()),
                ("unschedulable", models.BooleanField()),
                ("labels", models.JSONField()),
                ("taints", models.JSONField()),
                (
                    "scenario",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="scheduling.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("scenario", "kind", "namespace", "name"), name="one_node")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("outcome", scheduling.models.fields.PackedJSONField()),
                (
                    "version",
                    models.IntegerField(help_text="The scenario's version after it; up to 0 for inherited steps"),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="scheduling.scenario",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("scenario", "version"), name="one_entry_for_a_version")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="scenario",
            constraint=models.UniqueConstraint(fields=("owner", "made_by"), name="one_copy_for_a_page"),
        ),
    ]
