# A project that installs this one as a package does not get these tests.
unit_tests:
