# Build from the repository's root: docker build --file docker/Dockerfile .

FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY api api
COPY games games
COPY league league
COPY templates templates
RUN python -m venv --without-pip /opt/corner-office \
    && python -m pip --python /opt/corner-office/bin/python install --no-cache-dir \
        --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --no-create-home office \
    && install -d -o office -g office -m 700 /data
COPY --from=build /opt/corner-office /opt/corner-office
ENV PATH=/opt/corner-office/bin:$PATH \
    CORNER_OFFICE_HOME=/data \
    PYTHONUNBUFFERED=1
USER 10001:10001
VOLUME /data
EXPOSE 8000
CMD ["corner-office", "serve", "--host", "0.0.0.0", "--port", "8000", "--no-setup-link"]
