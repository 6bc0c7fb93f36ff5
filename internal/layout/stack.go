package layout

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tenet/tenet/internal/tree"
)

// frameworks lists NAME=DEPENDENCY, with frameworks before their tools. An
// underscore in a name stands for a space.
const frameworks = `Laravel=laravel/framework Symfony=symfony/framework-bundle Livewire=livewire/livewire Inertia=inertiajs/inertia-laravel
Rails=rails Sinatra=sinatra Django=django Django_REST_framework=djangorestframework FastAPI=fastapi Flask=flask
Tauri=tauri Electron=electron Next.js=next Nuxt=nuxt NestJS=@nestjs/core SvelteKit=@sveltejs/kit Astro=astro Angular=@angular/core
React_Native=react-native React=react Vue=vue Svelte=svelte Express=express Fastify=fastify Koa=koa Hono=hono
Gin=github.com/gin-gonic/gin chi=github.com/go-chi/chi/v5 Echo=github.com/labstack/echo/v4 Fiber=github.com/gofiber/fiber/v2
Cobra=github.com/spf13/cobra gRPC=google.golang.org/grpc axum=axum Actix_Web=actix-web Rocket=rocket Tokio=tokio clap=clap
Spring_Boot=org.springframework.boot:spring-boot-starter-web Entity_Framework=microsoft.entityframeworkcore
Prisma=prisma Drizzle=drizzle-orm TypeORM=typeorm Mongoose=mongoose SQLAlchemy=sqlalchemy SQLModel=sqlmodel GORM=gorm.io/gorm SQLx=sqlx
Celery=celery Sidekiq=sidekiq Tailwind_CSS=tailwindcss Vite=vite webpack=webpack Rollup=rollup
Vitest=vitest Jest=jest Playwright=@playwright/test Cypress=cypress pytest=pytest PHPUnit=phpunit/phpunit Pest=pestphp/pest RSpec=rspec-rails`

func stackOf(units []*unit) []string {
	stack := []string{}
	for row := range strings.FieldsSeq(frameworks) {
		name, dependency, _ := strings.Cut(row, "=")
		// A library's development dependency on a framework is only for its tests.
		isTool := strings.Index(frameworks, row) >= strings.Index(frameworks, "Tailwind")
		if slices.ContainsFunc(units, func(u *unit) bool {
			return u.needs[dependency] || u.lists(dependency) && (isTool || u.preset != library)
		}) {
			stack = append(stack, strings.ReplaceAll(name, "_", " "))
		}
	}
	return stack
}

func languagesOf(files []string) []Language {
	counts := map[string]int{}
	for _, name := range files {
		if language, _ := languageOf(name); language != "" && !tree.IsFixture(name) && tree.RoleOf(name) != tree.Generated {
			counts[language]++
		}
	}
	languages := []Language{}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		languages = append(languages, Language{name, counts[name]})
	}
	slices.SortStableFunc(languages, func(a, b Language) int { return cmp.Compare(b.Files, a.Files) })
	return languages
}

func managersOf(units []*unit) []string {
	managers := []string{}
	for _, u := range units {
		if u.has("package.json") != "" {
			managers = append(managers, u.nodeManager())
		}
		if u.has("pyproject.toml", "setup.py", "requirements.txt", "Pipfile") != "" {
			name, _ := u.pythonManager()
			managers = append(managers, name)
		}
		for row := range strings.FieldsSeq("go=go.mod cargo=Cargo.toml composer=composer.json bundler=Gemfile maven=pom.xml gradle=build.gradle gradle=build.gradle.kts") {
			if name, file, _ := strings.Cut(row, "="); u.has(file) != "" {
				managers = append(managers, name)
			}
		}
		if slices.ContainsFunc(tree.Below(u.files, u.dir), func(name string) bool { return strings.HasSuffix(name, ".csproj") }) {
			managers = append(managers, "nuget")
		}
	}
	slices.Sort(managers)
	return slices.Compact(managers)
}

// goPrograms returns the main files of a Go module.
func (u *unit) goPrograms() []string {
	var programs []string
	for _, name := range tree.Below(u.files, u.dir) {
		if !strings.HasSuffix(name, ".go") {
			continue
		}
		dir, base := path.Split(u.inside(name))
		inCmd := strings.HasPrefix(dir, "cmd/") && strings.Count(dir, "/") <= 2
		if base == "main.go" && (dir == "" || inCmd) || inCmd && base == path.Base(dir)+".go" && u.has(dir+"main.go") == "" {
			programs = append(programs, name)
		}
	}
	return programs
}

func (u *unit) pythonApp() string {
	names := []string{"main.py", "app.py", "wsgi.py", "asgi.py", "autoapp.py", "app/main.py", "app/__init__.py", "src/main.py", "src/app/main.py"}
	if only := u.onlyPackage(); only != "" {
		names = append(names, only+"/main.py", only+"/app.py", "src/"+only+"/main.py", "src/"+only+"/app.py")
	}
	return u.has(names...)
}

// script returns the first JavaScript or TypeScript file with one of the stems.
func (u *unit) script(stems ...string) string {
	for _, stem := range stems {
		if name := u.has(stem+".ts", stem+".tsx", stem+".js", stem+".jsx", stem+".mjs"); name != "" {
			return name
		}
	}
	return ""
}

func (u *unit) entryPoints() []EntryPoint {
	var entries []EntryPoint
	add := func(kind string, names ...string) {
		for _, name := range names {
			if name != "" && !slices.ContainsFunc(entries, func(e EntryPoint) bool { return e.Path == name }) {
				entries = append(entries, EntryPoint{name, kind})
			}
		}
	}
	if u.has("go.mod") != "" {
		add("program", u.goPrograms()...)
	}
	add("program", u.has("src/main.rs"), u.has("artisan"), u.has("manage.py"), u.has("Program.cs"))
	add("library", u.has("src/lib.rs"))
	add("app", u.has("public/index.php"), u.has("config.ru"))
	if only := u.onlyPackage(); only != "" {
		add("program", u.has(only+"/__main__.py", "src/"+only+"/__main__.py"))
		if u.preset == library {
			add("library", u.has(only+"/__init__.py", "src/"+only+"/__init__.py"))
		}
	}
	if among(u.preset, "fastapi flask") {
		add("app", u.pythonApp())
	}
	if u.has("package.json") == "" {
		return entries
	}
	pkg := u.json("package.json")
	add("program", u.has(pkg.Get("bin").Text))
	for _, bin := range pkg.Get("bin").Members {
		add("program", u.has(bin.Text))
	}
	if main := u.has(pkg.Get("main").Text); u.preset == library {
		add("library", cmp.Or(u.script("src/index"), main, u.script("index", "lib/index")))
	} else {
		add("app", cmp.Or(u.script("app/layout", "src/app/layout", "pages/_app", "src/pages/_app", "src/main", "src/index", "src/server",
			"src/app", "resources/js/app", "server", "app", "index"), u.has("app.vue", "app/app.vue"), main))
	}
	return entries
}
