"""What new migrations do to tables, in each framework's spelling."""

import pytest


def schema(box, head, base=None):
    report = box.review(base or {}, head)
    return [
        " ".join(filter(None, (row["action"], row["subject"].lower(), row["detail"].lower())))
        for row in report["system_changes"]
    ]


# Each creates invoices, adds a column to orders and drops carts. Undoing it does the opposite.
BILLING = {
    "db/migrations/002_billing.sql": """-- +goose Up
/* DROP TABLE customers; */
CREATE TABLE IF NOT EXISTS public."invoices" (id bigint REFERENCES customers (id));
alter table only `orders` add column paid boolean, add constraint one unique (id);
COMMENT ON TABLE orders IS 'Never drop table customers';
DROP TABLE IF EXISTS carts CASCADE;
-- +goose Down
-- Clean up
DROP TABLE invoices;
""",
    "db/migrations/20260101_billing.sql": """-- migrate:down
DROP TABLE invoices;
-- migrate:up
CREATE TABLE [dbo].[invoices] (id int); ALTER TABLE orders ADD paid bit; DROP TABLE carts;
""",
    "src/main/resources/db/V2.1__billing.sql": """CREATE TABLE invoices (id int);
--rollback DROP TABLE invoices;
CREATE FUNCTION tidy() RETURNS void AS $$ BEGIN DROP TABLE customers; END $$;
DO $$ BEGIN ALTER TABLE orders ADD COLUMN IF NOT EXISTS paid bool; END $$;
DROP TABLE carts;
""",
    "prisma/migrations/20260101_billing/migration.sql": """-- CreateTable
CREATE TABLE "Invoices" ("id" TEXT);
-- AlterTable
ALTER TABLE "Orders" ADD COLUMN     "paid" BOOLEAN;
-- DropTable
DROP TABLE "Carts";
""",
    "shop/migrations/0002_billing.py": """from django.db import migrations

def forget(apps, editor):
    editor.execute("DROP TABLE customers")

class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(name="Invoices", fields=[]),
        migrations.AddField(
            model_name="orders",
            name="paid",
        ),
        migrations.RunPython(migrations.RunPython.noop, forget),
        migrations.RunSQL("SELECT 1", reverse_sql="DROP TABLE customers"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(name="Moved"),
            ],
        ),
        # migrations.DeleteModel("Customers"),
        migrations.DeleteModel("Carts"),
    ]
""",
    "alembic/versions/2026-01-01_billing.py": '''"""drop table customers, later"""
down_revision = "9a2e"

def downgrade():
    op.drop_table("invoices")

def upgrade():
    op.execute(sa.text("CREATE TABLE invoices (id int)"))
    with op.batch_alter_table("orders", schema=None) as batch:
        batch.add_column(sa.Column("paid", sa.Boolean))
    op.drop_table('carts')
''',
    "db/migrate/20260101_billing.rb": """class Billing < ActiveRecord::Migration[8.0]
  def change
    execute <<~SQL
      CREATE TABLE invoices (id int)
    SQL
    reversible do |direction|
      direction.down do
        drop_table :invoices
      end
      direction.down { drop_table :customers }
    end
    add_column :orders, :paid, :boolean
    drop_table "carts" do |t|
    end
  end
end
""",
    "Data/Migrations/20260101_Billing.cs": """class Billing : Migration {
    protected override void Up(MigrationBuilder builder) {
        builder.CreateTable(name: "Invoices", schema: "shop");
        builder.AddColumn<bool?>(
            name: "Paid",
            schema: "shop",
            table: "Orders");
        builder.Sql(@"DROP TABLE Carts");
    }
    protected override void Down(MigrationBuilder builder) { builder.DropTable(name: "Invoices"); }
}
""",
    "db/changelog/billing.yaml": """databaseChangeLog:
  - changeSet:
      changes:
        - createTable:
            columns:
              - column: {name: id}
            tableName: invoices
        - sql:
            sql: "ALTER TABLE orders ADD COLUMN paid boolean"
      rollback:
        - dropTable:
            tableName: invoices
  - changeSet:
      changes:
        - dropTable:
            tableName: carts
""",
    "db/changelog/billing.xml": """<databaseChangeLog><changeSet id="1">
  <!-- <dropTable tableName="customers"/> -->
  <createTable schemaName="shop" tableName="invoices"/>
  <rollback><dropTable tableName="invoices"/></rollback>
  <sql dbms="postgresql">ALTER TABLE orders ADD paid boolean</sql>
  <rollback/>
  <dropTable tableName="carts"/>
</changeSet></databaseChangeLog>
""",
    "migrations/Version20260101.php": """<?php
final class Version20260101 extends AbstractMigration {
    public function getDescription(): string { return 'Drop table customers'; }
    public function up(Schema $schema): void {
        $this->addSql('CREATE TABLE invoices (id INT COMMENT \\'(DC2Type:id)\\')');
        $this->addSql(<<<'SQL'
            ALTER TABLE orders ADD paid TINYINT(1)
        SQL);
        $this->addSql('CREATE TEMPORARY TABLE counts AS
            SELECT 1');
        $this->addSql('DROP TABLE carts, counts');
        $this->addSql('DELETE FROM ' . $this->getTable('settings'));
    }
    public function down(Schema $schema): void { $this->addSql('DROP TABLE invoices'); }
}
""",
    "database/migrations/2026_01_01_billing.php": """<?php
return new class extends Migration {
    public function up(): void {
        Schema::create('invoices', function (Blueprint $table) { $table->string('code'); });
        Schema::table('orders', function (Blueprint $table) { $table->boolean('paid'); });
        Schema::dropIfExists('carts');
    }
    public function down(): void { Schema::dropIfExists('invoices'); }
};
""",
    "migrations/20260101_billing.js": """exports.up = (knex) => knex.schema
  .createTable('invoices', (table) => table.increments())
  .raw('alter table orders add column paid boolean')
  .dropTableIfExists('carts');
exports.down = (knex) => knex.schema.dropTable('invoices');
""",
    "src/migrations/billing.ts": """export const down = async (db) => {
  await db.schema.dropTable('invoices').execute()
}
export const up = async (db) => {
  await db.schema.createTable('invoices').addColumn('id', 'uuid').execute()
  await db.schema.alterTable('orders').addColumn('paid', 'boolean').execute()
  await sql`drop table carts`.execute(db)
  await sql`drop table ${sql.table(other)}`.execute(db)
}
""",
    "src/migration/1767225600000-Billing.ts": """class Billing implements MigrationInterface {
  public async up(queryRunner: QueryRunner): Promise<void> {
    await queryRunner.createTable(new Table({ name: "invoices" }))
    await queryRunner.query(`ALTER TABLE "orders" ADD "paid" boolean`)
    await queryRunner.query("DROP TABLE \\"carts\\"")
  }
  public async down(queryRunner: QueryRunner) { await queryRunner.dropTable("invoices") }
}
""",
}


@pytest.mark.parametrize("path", BILLING)
def test_each_framework(box, path):
    expected = ["added invoices", "changed orders adds `paid`", "removed carts"]
    assert schema(box, {path: BILLING[path]}) == expected


SQL = {
    "CREATE TABLE new_a (id int); DROP TABLE a; ALTER TABLE new_a RENAME TO a;": ["changed a"],
    "ALTER TABLE a RENAME TO old; CREATE TABLE a (id int); DROP TABLE old;": ["changed a"],
    "DROP TABLE IF EXISTS t; CREATE TABLE t (id int); DROP TABLE t;": ["added 2_x migration"],
    "CREATE TEMP TABLE t (id int); DROP TABLE t;": ["added 2_x migration"],
    "ALTER TABLE a RENAME TO b;": ["changed a renamed to `b`"],
    "ALTER TABLE a ADD b int; ALTER INDEX i RENAME TO j;": ["changed a adds `b`"],
    "ALTER TABLE a DROP COLUMN b, DROP CONSTRAINT c;": ["changed a drops `b`"],
    "CREATE UNIQUE INDEX CONCURRENTLY i ON a (b);": ["changed a new index"],
    "ALTER TABLE a RENAME COLUMN b TO c;": ["changed a alters `b`"],
    "DROP TABLE a, b;": ["removed a", "removed b"],
    "DROP TABLE IF EXISTS ${name}; DROP TABLE part_${n};": ["added 2_x migration"],
    "-- Up Migration\nSELECT 1;\n-- Down Migration\nDROP TABLE a;": ["added 2_x migration"],
    "SELECT 'cut short; DROP TABLE a;": ["added 2_x migration"],
    "DROP TABLE ${schema}.a;": ["removed a"],
    r"SELECT 'it\'s; DROP TABLE a', 'x' ESCAPE '\'; DROP TABLE b;": ["removed b"],
    "DELIMITER //\nCREATE PROCEDURE p() BEGIN DROP TABLE a; END //\nDELIMITER ;\nDROP TABLE b;": [
        "removed b"
    ],
    "CREATE TABLE a (id int);\n-- Rollback\nDROP TABLE a;": ["added a"],
    b"\0DROP TABLE a;": ["added 2_x migration"],
    "DROP TABLE a;\r\n".encode("utf-16"): ["removed a"],
}


@pytest.mark.parametrize("text", SQL)
def test_only_what_a_migration_plainly_leaves_behind(box, text):
    assert schema(box, {"migrations/2_x.sql": text}) == SQL[text]


UP = "exports.up = (knex) => knex.schema%s\nexports.down = (knex) => knex.schema%s\n"
RAILS = "class A < ActiveRecord::Migration[8.0]\n%s\nend\n"
# Each changes the table a, with nothing more to say, and drops b.
SPELLINGS = [
    ("js", UP % (".table('a', (t) => log('up or down (votes)')).dropTable('b')", "")),
    ("js", UP % (".alterTable('a').dropTable('b')", "; log('tidy up: c'); x.dropTable('c')")),
    ("ts", "function up(sql: Sql) { sql<void>`ALTER TABLE a OWNER TO x; DROP TABLE b` }"),
    ("ts", "class A { up(db: QueryRunner) { db.dropIndex('a', 'i'); db.dropTable('b') } }"),
    ("rb", RAILS % "=begin\ndrop_table :c\n=end\nchange_table :a\ndrop_table :b, :force => true"),
    ("rb", RAILS % "say 'no drop_table :c'\nchange_table :a\ndrop_table :b"),
    (
        "py",
        "class Migration(M): RunSQL(['ALTER TABLE a', 'DROP TABLE b'], ['DROP TABLE c'])",
    ),
    ("cs", 'void Up(B b) { b.DropColumn("x", "a"); b.Sql(@"DROP TABLE ""b"""); }'),
    (
        "php",
        "function up() { Schema::table('a', fn() => $table->fullText('x')); Schema::drop('b'); }",
    ),
    (
        "yaml",
        "- changeSet:\n    rollback:\n      - sql:\n          sql: DROP TABLE c\n    changes:\n"
        "      - sql:\n          sql: |\n            ALTER TABLE a OWNER TO x;\n"
        "      - sql:\n          sql: DROP TABLE b\n",
    ),
    ("json", '{"changeSet": [{"sql": {"sql": "ALTER TABLE a OWNER TO x; DROP TABLE b"}}]}'),
    (
        "xml",
        "<changeSet><comment>Don't</comment><!-- <dropTable tableName='c'/> -->"
        '<addPrimaryKey tableName="a"/><dropTable tableName="b"/></changeSet>',
    ),
]


@pytest.mark.parametrize(("extension", "text"), SPELLINGS)
def test_other_spellings_and_what_only_looks_like_a_step(box, extension, text):
    assert schema(box, {f"migrations/2_x.{extension}": text}) == ["changed a", "removed b"]


def test_the_migrations_of_one_database_are_summed_in_their_order(box):
    head = {
        "shop/migrations/9_a.sql": "CREATE TABLE drafts (id int); CREATE TABLE posts (id int);",
        "shop/migrations/10_b.sql": "DROP TABLE drafts; ALTER TABLE posts ADD b int;",
        "blog/migrations/11_c.sql": "DROP TABLE posts;",
    }
    assert schema(box, head) == ["removed posts", "added posts"]


def test_one_migration_for_each_database_is_told_once(box):
    head = {f"migrations/{name}/2_a.sql": "CREATE TABLE a (id int);" for name in ("mysql", "pg")}
    assert schema(box, head) == ["added a"]


def test_a_changelog_that_grows_tells_only_its_new_steps(box):
    first = '<changeSet id="1"><createTable tableName="a"/></changeSet>'
    second = '<changeSet id="2"><dropColumn columnName="b" tableName="a"/></changeSet>'
    base, head = {"changelog.xml": first}, {"changelog.xml": first + second}
    assert schema(box, head, base) == ["changed a drops `b`"]


def test_a_changelog_may_take_an_earlier_step_again(box):
    step = '<changeSet><addColumn tableName="a"/></changeSet>'
    assert schema(box, {"changelog.xml": step * 2}, {"changelog.xml": step}) == ["changed a"]


def test_a_squash_creates_nothing(box):
    text = 'class Migration(migrations.Migration):\n    replaces = []\n    x = CreateModel("A")\n'
    assert schema(box, {"a/migrations/0001_squash.py": text}) == ["added 0001_squash migration"]


def test_what_is_no_new_migration(box):
    drop = "DROP TABLE a;\n"
    base = {"migrations/1_old.sql": "SELECT 1;", "migrations/2_moved.sql": drop * 9}
    head = {
        "migrations/1_old.sql": drop,
        "migrations/2_moved.sql": None,
        "db/migrations/2_moved.sql": drop * 9,
        "migrations/3_a.down.sql": drop,
        "migrations/3_a/down.sql": drop,
        "migrations/U3__a.sql": drop,
        "migrations/__init__.py": "",
        "migrations/runner.ts": "export const run = (each) => each.up()",
        "migrations/env.py": "run()",
        "migrations/meta/0003_snapshot.json": {},
        "Migrations/20260101_A.Designer.cs": "class A {}",
        "docs/migrations/4_a.sql": drop,
        "Shop.Tests/Migrations/5_a.sql": drop,
        "seeds/001_users.sql": "INSERT INTO users VALUES (1);",
    }
    assert schema(box, head, base) == []
