import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scheduling.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("scheduling", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lab", models.SlugField(help_text="The slug of a built-in lab or of a LabFile")),
                ("tasks_done", models.PositiveIntegerField(default=0, help_text="Also the index of the current task")),
                (
                    "moves",
                    scheduling.models.fields.PackedJSONField(
                        default=list, help_text="What `labs.progress.replay` needs to reach the same progress"
                    ),
                ),
                (
                    "script",
                    scheduling.models.fields.PackedJSONField(
                        default=list, help_text="The commands in force after those moves"
                    ),
                ),
                ("restarts", models.PositiveIntegerField(default=0)),
                ("started", models.DateTimeField(auto_now_add=True)),
                (
                    "advanced",
                    models.DateTimeField(default=django.utils.timezone.now, help_text="When the current task began"),
                ),
                ("updated", models.DateTimeField(auto_now=True)),
                ("finished", models.DateTimeField(null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempts", to="scheduling.owner"
                    ),
                ),
                (
                    "scenario",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempt", to="scheduling.scenario"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LabFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(default=scheduling.models.fields.new_slug, unique=True)),
                ("title", models.CharField(max_length=200)),
                ("text", models.TextField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lab_files", to="scheduling.owner"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RecoveryKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "owner",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="recovery_key", to="scheduling.owner"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TaskRecord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("index", models.PositiveIntegerField()),
                (
                    "failed_tries",
                    models.PositiveIntegerField(default=0, help_text="Wrong answers, and changes that missed the goal"),
                ),
                ("solution_shown", models.BooleanField(default=False)),
                ("finished", models.DateTimeField(null=True)),
                ("answer", models.CharField(blank=True, help_text="Of a prediction", max_length=253)),
                ("actual", models.CharField(blank=True, help_text="What the simulator did", max_length=253)),
                ("tied", models.JSONField(default=list, help_text="The other nodes that were right too")),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="scheduling.attempt",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("owner", "lab"), name="one_attempt_for_a_lab"),
        ),
        migrations.AddConstraint(
            model_name="taskrecord",
            constraint=models.UniqueConstraint(fields=("attempt", "index"), name="one_record_for_a_task"),
        ),
    ]
