"""RIPPER. Its search takes any way of counting what rules cover, so StRip runs it too.

`ripper.RipperClassifier` is public. Applying rules needs only `ruleset`.
"""
