from django.apps import AppConfig
from django.db.models.signals import post_delete, pre_delete


class SchedulingConfig(AppConfig):
    name = "scheduling"

    def ready(self) -> None:
        """Connect every signal to its receivers."""
        from scheduling.lti import outbox
        from scheduling.models import ApiKey, Scenario
        from scheduling.storage import api_keys, attempts, class_questions, class_results, classes, withholding
        from scheduling.storage.grades import grade_changed
        from scheduling.storage.signals import scenario_changed

        scenario_changed.connect(attempts.tick_goals)
        scenario_changed.connect(class_questions.follow_board)
        attempts.attempt_changed.connect(class_results.copy_to_classes)
        attempts.solutions_wanted.connect(withholding.withholds_solutions)
        attempts.try_missed.connect(class_results.note_mistake)
        grade_changed.connect(outbox.queue)
        pre_delete.connect(classes.end_presentation, sender=Scenario)
        post_delete.connect(api_keys.end_watches, sender=ApiKey)
