"""What only Spark has."""

from engines import SparkLedger


def test_another_session_time_zone_is_refused(tmp_path):
    spark = SparkLedger(tmp_path, tmp_path)
    profile = spark.project / "profiles.yml"
    profile.write_text(profile.read_text().replace("spark.sql.session.timeZone: UTC", ""))
    printed = spark.dbt("compile", "--select", "raw_llm__table_digests", fails=True)
    assert "session time zone is Asia/Kolkata" in printed
