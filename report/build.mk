# The report's style sheet and script, which are compiled into the front end, and their lint.

PAGE_FILES := report/page/report.css report/page/roofline.js

# report/page/report.css becomes the array page_report_css.
$(BUILD)/generated/page_files.c: $(PAGE_FILES) report/build.mk
	$(call say,GEN) { echo '#include "report/page/files.h"'; for file in $(PAGE_FILES); do \
		echo "const char page_$$(basename $$file | tr . _)[] = {"; \
		od -An -v -to1 $$file | sed "s/ \([0-7]*\)/'\\\\\1',/g"; echo '0};'; done; } >$@

$(OBJ)/generated/page_files.o: $(BUILD)/generated/page_files.c $(C_TOOLCHAIN)
	$(call compile,$(CC))

CLI_OBJECTS += $(OBJ)/generated/page_files.o

.PHONY: lint-js
lint: lint-js
# A Node.js that is not the distribution's own does not look where Debian keeps these tools' modules.
lint-js: export NODE_PATH := /usr/share/nodejs
lint-js:
	@eslint --format unix --max-warnings 0 --config report/page/.eslintrc.json report/page/*.js \
		tests/report/*.js tests/plots/*.js
	@tsc --project report/page
