"""SQL for the names that several records share, and for which are likeliest to be two people."""

HAS_SHARED_NAME = """p.id IN (
    SELECT person FROM person_names WHERE usual AND folded IN (
        SELECT folded FROM person_names JOIN people ON id = person
        WHERE usual AND NOT dismissed AND instr(folded, ' ')
        GROUP BY folded HAVING count(*) > 1))"""

# For each name, the lowest chance that a lesser record is someone else's, by the linker. A record
# that no article describes is more often a stray piece of a person, so it counts as less sure.
WITH_DOUBTS = f"""WITH
    bearers AS (
        SELECT p.name, ifnull(r.probability, 0) + 0.25 * (p.descriptions = '[]') AS doubt,
            row_number() OVER (PARTITION BY p.name ORDER BY p.articles DESC, p.id) AS place
        FROM standing_people p LEFT JOIN rivals r ON r.person = p.id WHERE {HAS_SHARED_NAME}),
    doubts AS (SELECT name, min(doubt) AS doubt FROM bearers WHERE place > 1 GROUP BY name)"""

# Then by the articles outside a name's largest record.
LIKELIEST_NAMESAKES = """doubts.doubt NULLS LAST,
    sum(p.articles) OVER (PARTITION BY p.name) - max(p.articles) OVER (PARTITION BY p.name) DESC,
    p.name"""
