<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fermata</groupId>
    <artifactId>fermata-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>fermata-integration-tests</artifactId>
  <description>Tests written in suspending style, and checks of the packaged jars.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <excluded.tags>consumers</excluded.tags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-flow</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Only to build the processor first; javac takes it from the annotation processor path. -->
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-processor</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.24.0</version>
      <scope>test</scope>
    </dependency>
    <!-- Lincheck would bring in a Byte Buddy on which Mockito cannot start under JDK 25. -->
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>1.17.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-context</artifactId>
      <version>7.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-core</artifactId>
      <version>5.2.3</version>
      <scope>test</scope>
    </dependency>
    <!-- Vert.x's classes name these annotations, and javac warns without them. -->
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-codegen-api</artifactId>
      <version>5.2.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.fermata</groupId>
              <artifactId>fermata-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Lincheck instruments the whole JVM, and takes caches that other tests filled for non-determinism. -->
          <reuseForks>false</reuseForks>
          <excludedGroups>${excluded.tags}</excludedGroups>
          <environmentVariables>
            <!-- Without a UTF-8 locale, no JVM can open a file whose name is not ASCII. -->
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <systemPropertyVariables>
            <maven.home>${maven.home}</maven.home>
            <fermata.version>${project.version}</fermata.version>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>as-written</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <!-- These start JVMs of their own, or only read jars. -->
              <excludes>
                <exclude>**/builds/**</exclude>
                <exclude>**/api/**</exclude>
                <exclude>**/ErrorExamplesTest*</exclude>
                <exclude>**/*$*</exclude>
              </excludes>
              <reportNameSuffix>as-written</reportNameSuffix>
              <systemPropertyVariables>
                <fermata.asWritten>true</fermata.asWritten>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Tools that the projects under consumers/ are built with, and that must stay off our own class path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <outputDirectory>${project.build.directory}/tools</outputDirectory>
              <stripVersion>true</stripVersion>
              <artifactItems>
                <artifactItem>
                  <groupId>org.projectlombok</groupId>
                  <artifactId>lombok</artifactId>
                  <version>1.18.48</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.google.auto.value</groupId>
                  <artifactId>auto-value</artifactId>
                  <version>1.11.1</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.google.auto.value</groupId>
                  <artifactId>auto-value-annotations</artifactId>
                  <version>1.11.1</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.eclipse.jdt</groupId>
                  <artifactId>ecj</artifactId>
                  <version>3.46.100</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!--
      Adds the slow builds with Maven, Gradle and three JDKs, and installs Fermata in the local repository to do so.
      It needs -Djdk17, -Djdk21 and -Djdk25, each a JDK's home, and -Dgradle, the program.
    -->
    <profile>
      <id>consumers</id>
      <properties>
        <excluded.tags/>
      </properties>
    </profile>
  </profiles>
</project>
