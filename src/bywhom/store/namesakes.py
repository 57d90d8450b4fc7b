"""SQL for the names that several records share, and for which are likeliest to be two people."""

HAS_SHARED_NAME = """p.id IN (
    SELECT person FROM person_names WHERE usual AND folded IN (
        SELECT folded FROM person_names JOIN people ON id = person
        WHERE usual AND NOT dismissed AND instr(folded, ' ')
        GROUP BY folded HAVING count(*) > 1))"""

# For each name, how often its second bearer is given a role that no other has. Two people each keep
# to their own role. The pieces of one person that was split mostly have none, or share it.
WITH_SECOND_ROLES = f"""WITH
    roles AS (
        SELECT p.name, p.id, count(DISTINCT g.key) AS uses,
            count(*) OVER (PARTITION BY p.name, d.head) AS holders
        FROM people p CROSS JOIN sightings g ON g.person = p.id
        CROSS JOIN descriptions d ON d.sighting = g.key
        WHERE NOT p.dismissed AND {HAS_SHARED_NAME} GROUP BY p.id, d.head),
    bearers AS (
        SELECT name, max(uses) AS uses,
            row_number() OVER (PARTITION BY name ORDER BY max(uses) DESC) AS place
        FROM roles WHERE holders = 1 GROUP BY id),
    second_roles AS (SELECT name, uses FROM bearers WHERE place = 2)"""

# Then by the articles outside a name's largest record: by all its articles, every famous name with
# one stray sighting would come first.
LIKELIEST_NAMESAKES = """second_roles.uses DESC,
    sum(p.articles) OVER (PARTITION BY p.name) - max(p.articles) OVER (PARTITION BY p.name) DESC,
    p.name"""
