from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scheduling", "0012_real_clients")]

    operations = [
        # Only Python's default changes, for which SQLite need not copy the table.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="step",
                    name="format",
                    field=models.PositiveSmallIntegerField(db_default=1, default=2, help_text="Of records and outcome"),
                )
            ]
        )
    ]
